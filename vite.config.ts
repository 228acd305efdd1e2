import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import samples from './scripts/vite/samples.ts';

export default defineConfig({
  // Relative addresses let the build work from any folder of any static host.
  base: './',
  plugins: [react(), samples()],
  worker: { format: 'es' },
  build: { outDir: 'dist/app' },
  // The dependency scan does not follow workers; finding these late would reload the page in the middle of a drop.
  optimizeDeps: { entries: ['index.html', 'src/worker/main.ts'] },
});
