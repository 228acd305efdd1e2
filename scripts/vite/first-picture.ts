// Left alone, the bundler cuts what the first picture needs into some sixty files, most of which are found only once
// another has arrived. Here the page and the worker get a few each, and the worker starts beside the page's own script.
import type { HtmlTagDescriptor, Plugin, Rolldown } from 'vite';

type Groups = Rolldown.CodeSplittingGroup[];

/** A group takes its modules with all that they import, unless a group before it has them. */
export const PAGE_CHUNKS: Groups = [
  { name: 'start-worker', test: /engine\/spawn-worker\.ts$/ },
  { name: 'start-screen', tags: ['$initial'] },
  { name: 'workspace', test: /workspace\/Workspace\.tsx$/ },
];

// Code that is fetched later imports what the worker starts with. That stands apart from the worker's own script,
// so that nothing imports the script which starts listening.
export const WORKER_CHUNKS: Groups = [
  { name: 'first-answer', test: /(worker\/api|claude-code\/client|queries\/scenario)\.ts$|comlink|cl100k-\w+\.txt/ },
  { name: 'findings', test: /(queries\/explore|checks\/all-checks|stale\/stale|agents\/misses)\.ts$/ },
  { name: 'other-agents', test: /clients\/\w+\/client\.ts$/ },
];

/** Runs the worker's starter as soon as it has arrived, and fetches the start screen's font before layout asks for it. */
export default function firstPicture(): Plugin {
  return {
    name: 'first-picture',
    apply: 'build',
    transformIndexHtml(_, { bundle = {} }): HtmlTagDescriptor[] {
      function addressOf(name: string): string {
        const file = Object.keys(bundle).find((path) => path.startsWith(`assets/${name}-`));
        if (!file) throw new Error(`The build has no ${name}.`);
        return `./${file}`;
      }
      const font = { rel: 'preload', as: 'font', href: addressOf('inter-latin-wght'), crossorigin: true };
      const starter = { type: 'module', async: true, src: addressOf('start-worker'), crossorigin: true };
      return [
        { tag: 'script', attrs: starter, injectTo: 'head' },
        { tag: 'link', attrs: font, injectTo: 'head' },
      ];
    },
  };
}
