import { answers } from "./use.js";

answers().then((all) => console.log(JSON.stringify(all)));
