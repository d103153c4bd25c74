// File access with readable error messages.
import { accessSync, constants, statSync } from "node:fs";
import { dirname } from "node:path";
import { inOption } from "../check.js";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or directory",
  ENOTDIR: "part of that path is not a directory",
  EISDIR: "it is a directory, not a file",
  EACCES: "you do not have permission",
  EPERM: "you do not have permission",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EBUSY: "another program has it open",
  ENAMETOOLONG: "the name is too long",
};

/** Calls `work(path)`, and rethrows a failure with `path` and its cause in the message. */
export function withFile<R>(verb: "read" | "write", path: string, work: (path: string) => R): R {
  try {
    return work(path);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new Error(`cannot ${verb} ${path}: ${CAUSES[code] ?? message}`);
  }
}

/** Checks before any long work that `path` is writable and is not the input file. */
export function checkOutput(path: string, inputPath: string): void {
  const stat = (file: string) => statSync(file, { throwIfNoEntry: false, bigint: true });
  const [output, input] = [withFile("write", path, stat), withFile("read", inputPath, stat)];
  if (output && output.ino === input?.ino && output.dev === input.dev)
    inOption.fail("the output", "another file than the input");
  if (output?.isDirectory()) throw new Error(`cannot write ${path}: ${CAUSES.EISDIR}`);
  withFile("write", path, () => accessSync(output ? path : dirname(path), constants.W_OK));
}
