export const EXIT_STATUS = { overBudget: 1, badInput: 2 } as const;
