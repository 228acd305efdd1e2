// What anyone would write first: open a dropped zip, and count the files that the address lists after its `#`.
import { Tiktoken } from 'js-tiktoken/lite';
import o200k from 'js-tiktoken/ranks/o200k_base';
import JSZip from 'jszip';

async function count(file: File, paths: readonly string[]): Promise<number> {
  const zip = await JSZip.loadAsync(file);
  if (paths.length === 0) return 0;
  const encoder = new Tiktoken(o200k);
  const wrapper = Object.keys(zip.files)[0]?.split('/')[0];
  const texts = await Promise.all(paths.map(async (path) => zip.file(`${wrapper}/${path}`)?.async('string')));
  return texts.reduce((sum, text = '') => sum + encoder.encode(text, [], []).length, 0);
}

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  const paths = JSON.parse(decodeURIComponent(location.hash.slice(1))) as string[];
  void count(event.dataTransfer?.files[0] as File, paths).then((tokens) => {
    document.body.append(Object.assign(document.createElement('output'), { value: `${tokens} tokens` }));
  });
});
document.body.append(document.createElement('main'));
