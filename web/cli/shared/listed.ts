// A tensor as a checkpoint lists it, and what follows from that without reading it.

import { asDType, formatShape } from "tensorspec";
import type { TensorFile } from "tensorspec/files";

type Stored = TensorFile["tensors"][number];

/** `name` is as the command has renamed it. */
export type Listed = Stored & { readonly nameInFile?: string };

export const elementsOf = ({ shape }: Listed): number => shape.reduce((a, b) => a * b, 1);

export const storedBytesOf = (tensor: Listed): number => (tensor.quantization ?? tensor).byteLength;

export const totalOf = (tensors: readonly Listed[], sizeOf = elementsOf): number =>
  tensors.reduce((sum, tensor) => sum + sizeOf(tensor), 0);

/** An npy's first tensor has no name, nor has one that PyTorch saved by itself. */
export const nameOf = ({ name }: Listed): string => name || "(array)";

export const nameInFileOf = ({ name, nameInFile = name }: Listed): string => nameInFile;

export const typeOf = ({ quantization, dtype, blockFormat, rawDType, shape }: Listed): string =>
  `${quantization?.scheme ?? dtype ?? blockFormat ?? rawDType}${formatShape(shape)}`;

export const holdsFloats = ({ dtype }: Listed): boolean =>
  dtype === null || asDType(dtype).isFloating;

export const isReadable = ({ dtype, blockFormat }: Listed): boolean =>
  dtype !== null || blockFormat !== null;
