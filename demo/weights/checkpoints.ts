// The view loads this only once files are picked, since it brings the readers with it.

export { listCheckpoints } from "tensorspec/files";
