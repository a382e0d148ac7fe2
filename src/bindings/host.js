// The one import of the checker's module, which host.cpp declares.
addToLibrary({
  ask_wrapper__deps: ["$UTF8ToString"],
  ask_wrapper: (question, first, second) =>
    Module.onQuestion(UTF8ToString(question), UTF8ToString(first), UTF8ToString(second)),
});
