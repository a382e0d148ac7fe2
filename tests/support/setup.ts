import fc from "fast-check";
import { TensorSpecError } from "tensorspec";

fc.configureGlobal({
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? 300),
});

function judge(error, code, text) {
  const matches =
    typeof text === "string"
      ? error?.message?.includes(text)
      : (text?.test(error?.message) ?? true);
  return {
    pass:
      error instanceof TensorSpecError && (code === undefined || error.code === code) && matches,
    message: () =>
      `Expected a TensorSpecError ${code ?? ""} ${text ?? ""}, but got ${error?.code ?? ""} ${error}`,
  };
}

expect.extend({
  toRefuse(call, code, text) {
    try {
      const answer = call();
      return {
        pass: false,
        message: () => `Expected a refusal, but got ${this.utils.stringify(answer)}`,
      };
    } catch (error) {
      return judge(error, code, text);
    }
  },
  toReject: (promise, code, text) =>
    promise.then(
      () => ({ pass: false, message: () => "Expected a rejection" }),
      (error) => judge(error, code, text),
    ),
});
