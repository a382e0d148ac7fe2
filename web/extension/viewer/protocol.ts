import { NotificationType } from "vscode-languageserver";
import type { Answered, Asked } from "../../../demo/weights/messages.js";

/** A path, or the URI of a file that only the editor can read. */
export type Source = { path: string } | { uri: string };

export const ASK = new NotificationType<Asked<Source>>("weights/ask");
export const ANSWER = new NotificationType<Answered>("weights/answer");
