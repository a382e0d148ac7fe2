// Which of a folder's files are checkpoints, and which of those its owner's library would open.

import { TensorSpecError } from "../base/error.js";
import { shardsListedBy } from "./index-file.js";
import { unreadable } from "./invalid.js";
import { FORMATS } from "./mix-ups.js";
import { nameOfSet } from "./parts.js";
import { type Place, siblingOf } from "./source/place.js";

/**
 * The first family that has any file counts, since a model is often also exported to the later ones.
 * Within it, transformers tries its one file first, and diffusers its index.
 */
const FAMILIES: readonly (readonly RegExp[])[] = [
  [
    /(^|\/)model\.safetensors$/,
    /(^|\/)(diffusion_pytorch_)?model\.safetensors\.index\.json$/,
    /(^|\/)diffusion_pytorch_model\.safetensors$/,
    /\.safetensors\.index\.json$/,
    /\.(safetensors|gguf|npz|npy)$/i,
  ],
  [
    /pytorch_model\.bin$/,
    /\.bin\.index\.json$/,
    /pytorch_model-.*\.bin$/,
    /\.(pth?|ckpt|pth\.tar)$/i,
  ],
  [
    /(^|\/)model\.json$/,
    /(^|\/)weights_manifest\.json$/,
    /\.weights\.json$/,
    /\.(onnx|keras|h5|hdf5)$/i,
  ],
  [/\.bin$/i],
];
const WEIGHTS =
  /\.(safetensors|gguf|np[yz]|pth?|pth\.tar|bin|ckpt|onnx|keras|h5|hdf5)$|(^|\/)model\.json$/i;
/** The .bin files beside these are their data. */
const HAS_DATA_FILES = /(?<!index|weights)\.json$|\.onnx$/i;
const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;
const STANDARD_NAME = /^((diffusion_pytorch_|open_clip_|pytorch_)?model|consolidated)[.-]/;
const VARIANT = /^(diffusion_pytorch_)?model(-\d+-of-\d+)?\.(fp16|bf16|fp32|ema|non_ema)[.-]/;
const TRAINING_STATE =
  /^(training_args|optimizer|scheduler|scaler|rng_state(_\d+)?)\.(bin|pth?)$|^(checkpoint-\d+|last-checkpoint|global_step\d+)\//;
/** Beside a model of a standard name, these hold its weights for another library. */
const OTHER_FORMS =
  /^((diffusion_|open_clip_)?pytorch_model|openvino_)[^/]*\.bin$|^consolidated[^/]*$|^tf_model\.h5$|^[^/]*\.onnx$|^(original|onnx|openvino|metal|coreml)\//;
/** These are named like weights, but hold none that we read. */
const LOOKALIKE = /(^|\/)(openvino_[^/]*|training_args)\.bin$/;
const MOST_NAMED = 10;

const depthOf = (name: string): number => name.split("/").length;

/** A browser saves a TensorFlow.js model as NAME.json and NAME.weights.bin. */
function manifestFor(main: string, names: readonly string[]): string {
  const manifest = main.replace(/\.weights\.bin$/, ".json");
  return manifest !== main && names.includes(manifest) ? manifest : main;
}

/** A model's own weights lie above those of its parts. */
function inOrderOfChoice(names: readonly string[]): string[] {
  const isTrainingState = (name: string) => Number(TRAINING_STATE.test(name.replace(/.*\//, "")));
  return FAMILIES.flatMap((family) => {
    const rankOf = (name: string) => family.findIndex((pattern) => pattern.test(name));
    return names
      .filter((name) => rankOf(name) >= 0)
      .sort(
        (a, b) =>
          isTrainingState(a) - isTrainingState(b) ||
          depthOf(a) - depthOf(b) ||
          rankOf(a) - rankOf(b),
      );
  }).map((name) => manifestFor(name, names));
}

const visibleIn = ({ names }: Place): string[] => names.filter((name) => !HIDDEN.test(name)).sort();

/** The index that would list the same weights as this file. */
const indexFor = (name: string): string =>
  /\.(weights|index)\.json$/.test(name) ? name : `${name}.index.json`;

function isCopyOf(main: string, name: string): boolean {
  const folder = siblingOf(main, "");
  const [own, other] = [main.slice(folder.length), name.slice(folder.length)];
  if (!name.startsWith(folder)) return false;
  if (other.replace(/\.(pth?|bin|ckpt|onnx|h5)$/, ".safetensors") === own) return true;
  if (HAS_DATA_FILES.test(own) && /(?<!\.weights)\.bin$/.test(other)) return true;
  if (other === own.replace(/\.json$/, ".weights.bin")) return true;
  if (TRAINING_STATE.test(other)) return true;
  if (own.endsWith(".onnx") && other.endsWith(".onnx")) return false;
  // Among variants alone, none is the model more than another.
  return (
    STANDARD_NAME.test(own) &&
    (OTHER_FORMS.test(other) || (VARIANT.test(other) && !VARIANT.test(own)))
  );
}

/** The files with weights that opening `main` would miss. An index beside it lists the same weights. */
async function passedOver(main: string, names: readonly string[], place: Place): Promise<string[]> {
  const others = names.filter(
    (name) => WEIGHTS.test(name) && nameOfSet(name) !== nameOfSet(main) && !isCopyOf(main, name),
  );
  const whole = main.replace(/\.index\.json$/, "");
  const index = indexFor(main);
  if (others.length === 0 || !names.includes(index)) return others;
  const same = new Set([whole, ...(await shardsListedBy(index, place))]);
  return others.filter((name) => !same.has(name));
}

/** The index, if this file is only one of the shards that it lists. */
async function wholeOf(main: string, names: readonly string[], place: Place): Promise<string> {
  const index = `${main}.index.json`;
  const isShard = names.includes(index) && (await shardsListedBy(index, place)).includes(main);
  return isShard ? index : main;
}

/** It refuses to choose if that would pass over any weights. */
export async function mainFileIn(place: Place): Promise<string> {
  if (place.names.length === 1) return place.names[0] as string;
  const names = visibleIn(place);
  const [first] = inOrderOfChoice(names);
  if (first === undefined)
    throw unreadable(`There is no file among these that we read: ${FORMATS}.`);
  const main = await wholeOf(first, names, place);
  const others = await passedOver(main, names, place);
  if (others.length === 0) return main;
  const sets = [main, ...new Set(others.map(nameOfSet))];
  const listed = `${sets.slice(0, MOST_NAMED).join(", ")}${sets.length > MOST_NAMED ? " and more" : ""}`;
  const problem = `There are ${sets.length} checkpoints here: ${listed}.`;
  throw new TensorSpecError("invalid-argument", problem, "Open one of them.");
}

/** The file that each checkpoint is opened by, copies too, with the library's own choice first. */
export async function checkpointsIn(place: Place): Promise<string[]> {
  if (place.names.length === 1) return [...place.names];
  const names = visibleIn(place);
  const [present, taken, withData] = [new Set(names), new Set<string>(), new Set<string>()];
  const mains: string[] = [];
  for (const name of inOrderOfChoice(names)) {
    const [folder, index] = [siblingOf(name, ""), indexFor(name)];
    const isData = name.endsWith(".bin") && withData.has(folder);
    if (isData || taken.has(nameOfSet(name)) || LOOKALIKE.test(name)) continue;
    // Opening a broken index will say what is wrong with it.
    const shards = present.has(index) ? await shardsListedBy(index, place).catch(() => []) : [];
    mains.push(shards.includes(name) ? index : name);
    for (const part of [name, index, ...shards]) taken.add(nameOfSet(part));
    if (HAS_DATA_FILES.test(name)) withData.add(folder);
  }
  return mains;
}
