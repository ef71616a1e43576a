export const exitCodes = { checkFailed: 1, badInput: 2 } as const;
