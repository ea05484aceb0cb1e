import { resolve } from "node:path";
import { isRelative } from "../unparse/submission.ts";

/** A place as Flink takes it. A relative path is taken to be in a folder that the cluster's machines share with this one. */
export function clusterPath(path: string, folder: string): string {
  return isRelative(path) ? `file://${resolve(folder, path)}` : path;
}
