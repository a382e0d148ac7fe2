import { openTensors } from "tensorspec/files";
import { serve } from "../../demo/weights/service";
import { reference } from "../support/reference";
import { savedPath } from "../support/saved";

/** Gives a function that sends a request, and then gives its answers. */
function connect() {
  let [send, hear] = [];
  const port = {
    listen: (receive) => {
      send = receive;
    },
    post: ({ answer }) => hear(structuredClone(answer)),
  };
  serve(port, openTensors);
  return (request) =>
    new Promise((resolve) => {
      const answers = [];
      hear = (answer) => {
        answers.push(answer);
        if (!["progress", "analysed"].includes(answer.kind)) resolve(answers);
      };
      send({ id: 1, request });
    });
}

test("the viewer's service runs with no DOM, on a path", async () => {
  const ask = connect();
  const [{ opened }] = await ask({ kind: "open", source: savedPath("onnx", "plain.onnx") });
  expect(opened.tensors).toHaveLength(reference("saved/onnx")["plain.onnx"].tensors.length);
  const answers = await ask({ kind: "analyse", name: opened.tensors[0].name });
  expect(answers.at(-1)).toEqual({ kind: "done" });
});
