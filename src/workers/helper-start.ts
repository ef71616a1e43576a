/** What a helper thread is told when it starts. */
export interface HelperStart {
  readonly memory: WebAssembly.Memory;
  readonly index: number;
}
