import { expose } from 'comlink';
import { countTokens } from '../tokens/count.ts';
import { createApi } from './api.ts';

expose(createApi((progress) => postMessage({ progress })));

// The first count builds the vocabulary, which is better done while the user is still choosing a file.
countTokens('a —', 'current');
