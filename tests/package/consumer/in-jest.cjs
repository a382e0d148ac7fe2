const { cast } = require("tensorspec");
const { check } = require("tensorspec/check");
const { openSafetensors, writeSafetensors } = require("tensorspec/files");
const { decodeFullType, encodeFullType } = require("tensorspec/graph");

test("all four entry points work on bytes", async () => {
  const data = cast(Buffer.from([0, 0x3c]), "float32", { from: "float16" });
  const file = await openSafetensors(writeSafetensors({ "é 😀": { data, shape: [1] } }));
  expect(Array.from((await file.read("é 😀")).data)).toEqual([1]);
  expect(decodeFullType(Buffer.from(encodeFullType({ s: "é\n😀" })))).toEqual({ s: "é\n😀" });
  expect(check("größe: int8[n]").values[0].name).toBe("größe");
});
