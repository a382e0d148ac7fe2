import { buildSite } from "./lib/build.js";
import { serve } from "./lib/serve.js";
import { inRoot } from "./lib/shell.js";

await buildSite();
const site = inRoot("build", "site");
// If the usual port is taken, any other will do.
const { url } = await serve(site, { port: Number(process.env.PORT ?? 5173) }).catch(() =>
  serve(site),
);
console.log(`The playground is at ${url}`);
