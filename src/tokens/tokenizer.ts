/** Claude's two tokenizers: `older` for Claude 3 to 4.6, `current` from 4.7 on. */
export type Tokenizer = 'older' | 'current';
