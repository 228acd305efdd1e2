import type { Plugin } from 'vite';
import { buildSingleFile } from './single-file.ts';

const MODULE = 'virtual:export-template';
const DEV_ADDRESS = '/export-template';

/** Gives the app the address of its single-file build. The name has a hash, so no cache pairs it with another release. */
export default function exportTemplate(): Plugin {
  return {
    name: 'export-template',
    resolveId: { filter: { id: new RegExp(`^${MODULE}$`) }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: new RegExp(`^\0${MODULE}$`) },
      async handler() {
        if (this.environment.mode === 'dev') return `export default '${DEV_ADDRESS}';`;
        const file = this.emitFile({ type: 'asset', name: 'export.html', source: await buildSingleFile() });
        return `export default import.meta.ROLLUP_FILE_URL_${file};`;
      },
    },
    configureServer(server) {
      server.middlewares.use(DEV_ADDRESS, (_, response, next) => {
        buildSingleFile().then((html) => response.end(html), next);
      });
    },
  };
}
