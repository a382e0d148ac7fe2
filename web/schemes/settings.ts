// What a model's JSON files say about its quantization.

import { type Fields, fieldsOf, isCounts, isRecord } from "../base/arguments.js";

export interface Settings {
  /** Such as "gptq". Undefined if nothing says. */
  readonly method: string | undefined;
  readonly fields: Fields;
  /** Of the model and of the models inside it, such as "gpt2". */
  readonly modelTypes: readonly string[];
}

/** The keys of config.json that describe quantization. */
export const SETTINGS_KEYS = ["quantization", "quantization_config", "compression_config"];

/** Libraries that kept their settings in a file of their own. */
const OWN_FILES = {
  gptq: "quantize_config.json",
  awq: "quant_config.json",
  modelopt: "hf_quant_config.json",
};

function statedIn(config: Fields): Fields | undefined {
  const { quantization, quantization_config, compression_config } = config;
  if (typeof fieldsOf(quantization).bits === "number")
    return { ...fieldsOf(quantization), quant_method: "mlx" };
  return [quantization_config, compression_config].find(isRecord);
}

export async function readSettings(
  config: Fields,
  readJson: (name: string) => Promise<Fields | undefined>,
): Promise<Settings> {
  let fields = statedIn(config) ?? statedIn(fieldsOf(config.text_config)) ?? {};
  for (const [method, name] of Object.entries(OWN_FILES)) {
    // GPTQ's file may say more than config.json does.
    if (fields.quant_method !== undefined && (fields.quant_method !== "gptq" || method !== "gptq"))
      break;
    const own = await readJson(name);
    if (own) fields = { quant_method: method, ...own, ...fields };
  }
  const modelTypes = [config, ...Object.values(config)]
    .map((each) => fieldsOf(each).model_type)
    .filter((type) => typeof type === "string");
  const { quant_method: method } = fields;
  return {
    method: typeof method === "string" ? method.toLowerCase() : undefined,
    fields,
    modelTypes,
  };
}

/** compressed-tensors and ModelOpt list a scheme for each group of layers. */
export const weightSchemesIn = ({ fields }: Settings): Fields[] =>
  Object.values(fieldsOf(fields.config_groups)).map((group) => fieldsOf(fieldsOf(group).weights));

/** Every size of block that is named. Which layers each is for, their scales' shapes will tell. */
export function blocksIn(settings: Settings): number[][] {
  const ofGroups = weightSchemesIn(settings).flatMap((each) => [
    each.block_structure,
    [each.group_size],
  ]);
  return [settings.fields.weight_block_size, ...ofGroups]
    .filter(isCounts)
    .filter((block) => block.length > 0 && !block.includes(0));
}
