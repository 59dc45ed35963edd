// What irls adds to the Language Server Protocol; docs/editors.md describes it.
import { RequestType } from "vscode-languageclient/node";

/** What to compile. */
export interface Subject {
  uri: string;
  /** A name without its at sign; empty for the whole file. */
  function: string;
  /** Tells apart a file's parts, and functions of one name. */
  line: number;
}

export interface Listing {
  text: string;
  /** For each line of the text, the source lines that it comes from. All count from 0. */
  origins: number[][];
}

export type ListingRequest = RequestType<Subject, Listing, void>;

export const kernelIRRequest: ListingRequest = new RequestType("irls/kernelIR");
export const cudaRequest: ListingRequest = new RequestType("irls/cuda");

export const exportCommand = "irls.exportCuda";
export const exportActionKind = "refactor.export.cuda";
