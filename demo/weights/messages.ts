// What the viewer and its service say to each other. All of it survives a structured clone.

import type { DTypeName } from "tensorspec";
import type { TensorFile } from "tensorspec/files";
import type { Summary } from "tensorspec/testing";

export type Listed = TensorFile["tensors"][number];

/** Each request cancels the one before it. A `Source` is whatever names a checkpoint, such as a path. */
export type Request<Source> =
  | { kind: "open"; source: Source; dtype: DTypeName | undefined }
  | { kind: "analyse"; name: string }
  | { kind: "cancel" };

export interface Opened extends Pick<TensorFile, "inputs" | "outputs"> {
  tensors: Listed[];
  metadata: [key: string, text: string][];
  /** Why the tensors are as they are stored, and not the weights that they stand for. */
  undecoded: string | undefined;
  /** What values that NumPy saved without their dtype might be. */
  candidates: DTypeName[];
}

/** What a plain cast would do to a tensor's finite values. */
export interface CastLoss {
  dtype: DTypeName;
  overflow: number;
  vanish: number;
  /** Among the values that don't overflow. */
  worstError: number;
}

/** What quantizing with scales would do. */
export interface ScaledLoss {
  format: string;
  /** For each weight, with its share of the scales. */
  bits: number;
  /** `relative` is their root mean square, over the weights'. Undefined if the format refuses the weights. */
  errors?: { relative: number; worst: number };
  /** Set if the weights are too large or too small for the format's scales. */
  misfit?: "large" | "small";
}

/** The later parts arrive later. */
export interface Analysis {
  summary: Summary;
  first: (number | bigint)[];
  casts?: CastLoss[];
  scaled?: { losses: ScaledLoss[]; rowLength: number };
}

export type Answer =
  | { kind: "opened"; opened: Opened }
  | { kind: "progress"; fraction: number }
  | { kind: "analysed"; analysis: Analysis }
  | { kind: "done" }
  | { kind: "failed"; message: string };

/** One end of a channel, such as that between a page and its worker. */
export interface Port<Sent, Received> {
  post(message: Sent): void;
  listen(receive: (message: Received) => void): void;
}

export interface Asked<Source> {
  id: number;
  request: Request<Source>;
}

/** `id` is that of the request. */
export interface Answered {
  id: number;
  answer: Answer;
}

export type ViewerPort<Source> = Port<Asked<Source>, Answered>;
export type ServicePort<Source> = Port<Answered, Asked<Source>>;
