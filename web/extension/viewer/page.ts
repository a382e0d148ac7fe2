// The webview, which is the playground's view of weights.

import { parse, stringify } from "devalue";
import { Viewer } from "../../../demo/weights/viewer.js";

declare function acquireVsCodeApi(): { postMessage(message: string): void };

const editor = acquireVsCodeApi();
const viewer = new Viewer<null>({
  post: (message) => editor.postMessage(stringify(message)),
  listen: (receive) => addEventListener("message", ({ data }) => receive(parse(data))),
});
document.body.append(viewer.element);
viewer.open({ source: null, title: decodeURIComponent(document.body.dataset.title ?? "") });
