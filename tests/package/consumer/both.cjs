const required = require("tensorspec");

Promise.all([import("tensorspec"), import("tensorspec/graph")]).then(([imported, graph]) => {
  try {
    graph.parseFullType("");
  } catch (error) {
    const isOurs = [required, imported].map(
      ({ TensorSpecError }) => error instanceof TensorSpecError,
    );
    console.log(
      JSON.stringify([...isOurs, required.asDType(imported.dtypes.int8) === required.dtypes.int8]),
    );
  }
});
