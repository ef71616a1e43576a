/** How the GPU gets threads besides the one that it runs on. */
export interface Threads {
  readonly helpers: number;
  /** Starts a thread that calls `runHelperThread(memory, index)`. It may take its time: nothing waits for it. */
  start(memory: WebAssembly.Memory, index: number): { stop(): void };
}
