import { resolve } from "node:path";

export function isRelative(path: string): boolean {
  return !/^(?:\/|file:|[a-z][a-z\d+.-]*:\/\/)/i.test(path);
}

/** A place as Flink takes it. A relative path is taken to be in a folder that the cluster's machines share with this one. */
export function clusterPath(path: string, folder: string): string {
  return isRelative(path) ? `file://${resolve(folder, path)}` : path;
}
