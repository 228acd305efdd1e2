import { defineConfig } from 'vite';

// Libraries are bundled in, because resolving them at run time costs more than most commands do.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    target: 'node20',
    emptyOutDir: false,
    minify: true,
    rolldownOptions: { output: { entryFileNames: 'cli.js', chunkFileNames: 'cli/[name].js' } },
  },
});
