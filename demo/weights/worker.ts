import { serve } from "./service.js";
import { openSource } from "./source.js";

serve(
  {
    post: (message) => postMessage(message),
    listen: (receive) => addEventListener("message", ({ data }) => receive(data)),
  },
  openSource,
);
