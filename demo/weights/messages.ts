import type { DTypeName } from "tensorspec";
import type { TensorInfo } from "tensorspec/files";

/** Each request cancels the one before it. */
export type Request =
  | { kind: "open"; file: File | undefined; npyDType?: DTypeName }
  | { kind: "analyse"; name: string }
  | { kind: "cancel" };

/** What a cast to one format would do to a tensor's finite values. */
export interface Loss {
  dtype: DTypeName;
  overflow: number;
  vanish: number;
  worstError: number;
}

export interface Analysis {
  count: number;
  notFinite: number;
  min: number;
  max: number;
  bins: number[];
  losses: Loss[];
}

export type Answer =
  | { kind: "opened"; tensors: TensorInfo[]; metadata: Record<string, string> }
  | { kind: "progress"; fraction: number }
  | { kind: "analysed"; analysis: Analysis }
  | { kind: "failed"; message: string; needsDType: boolean };
