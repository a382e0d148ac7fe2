import { dequantized, openTensors } from "tensorspec/files";
import { zipFile } from "../support/files";
import { reference } from "../support/reference";
import { refusal, rowsOf, savedBytes, savedPath } from "../support/saved";

const recorded = reference("saved/keras");

test.each(Object.entries(recorded))(
  "%s holds what h5py finds in it",
  async (name, { tensors, inputs }) => {
    const file = await openTensors(savedPath("keras", name));
    expect([file.format, await rowsOf(file)]).toEqual(["keras", tensors]);
    if (inputs) expect(file.inputs).toEqual(inputs);
  },
);

test.each(["functional.keras", "functional.h5"])("%s says which Keras wrote it", async (name) => {
  expect((await openTensors(savedBytes("keras", name))).metadata.keras_version).toMatch(/^3\./);
});

test("an archive that was zipped again, in a folder, is read", async () => {
  const archive = zipFile([
    { name: "net/model.weights.h5", data: savedBytes("keras", "deep.weights.h5") },
  ]);
  expect(await rowsOf(await openTensors(archive))).toEqual(recorded["deep.weights.h5"].tensors);
});

test("what Keras doesn't write is refused by name", async () => {
  await expect(
    (await openTensors(savedPath("keras", "compressed.h5"))).read("w"),
  ).rejects.toMatchObject(refusal("unsupported-dtype", "compressed"));
  await expect(openTensors(savedPath("keras", "latest.h5"))).rejects.toMatchObject(
    refusal("invalid-file", "superblock of version 3"),
  );
});

test("a quantized model's codes are not passed off as its weights", async () => {
  await expect(
    dequantized(await openTensors(savedPath("keras", "int8.weights.h5"))),
  ).rejects.toMatchObject(refusal("unsupported-dtype", "quantized by Keras"));
});

test("a file cut short is refused as it is opened", () =>
  expect(openTensors(savedBytes("keras", "keras2.h5").subarray(0, -1))).rejects.toMatchObject(
    refusal("invalid-file", "truncated"),
  ));

test("a group that holds itself is refused", () => {
  const bytes = savedBytes("keras", "odd.h5");
  // The first member's address becomes the root's.
  bytes.copy(bytes, bytes.indexOf("SNOD") + 16, 64, 72);
  return expect(openTensors(bytes)).rejects.toMatchObject(refusal("limit-exceeded", "100 levels"));
});

test("sharded weights open as one", async () => {
  const shards = Object.keys(recorded).filter((name) => name.startsWith("sharded/"));
  expect(shards.length).toBe(2);
  expect(await rowsOf(await openTensors(savedPath("keras", "sharded")))).toEqual(
    shards.flatMap((name) => recorded[name].tensors),
  );
});
