// What the language server uses. The package does not export it.

export { ignoreCommentFor } from "./editor/ignore-comment.js";
export { LiveProject } from "./editor/live-project.js";
export type {
  EditorFiles,
  EditorState,
  LiveFile,
  LiveResult,
  Sighting,
} from "./editor/types.js";
