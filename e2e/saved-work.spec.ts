import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import {
  drop,
  expect,
  expectAccessible,
  openRepository,
  openSample,
  openStart,
  test,
  timelineOf,
  zipOf,
} from './app.ts';
import {
  chooseInEditsMenu,
  downloadBy,
  dropLiveFolder,
  editorOf,
  editsMenuOf,
  makeEdit,
  openInEditor,
  saveInLiveFolder,
} from './edit.ts';

const FILES = { 'CLAUDE.md': '# Shop\n', '.claude/skills/ship.md': '---\ndescription: Ships.\n---\nGo.\n' };
const VERSION_1 = JSON.parse(readFileSync('e2e/fixtures/saved-work-v1.json', 'utf8'));

const savedRows = (page: Page) => page.getByRole('group', { name: 'Saved edits' });

async function newTab(page: Page) {
  const tab = await page.context().newPage();
  await openStart(tab);
  return tab;
}

/** Stores a record as this tab's own, with a zip if one is given, or reads it back. */
function storedWork(page: Page, work?: object, zip?: Buffer) {
  return page.evaluate(
    async ([record, bytes]) => {
      const done = (request: IDBRequest) =>
        new Promise<never>((resolve) => (request.onsuccess = () => resolve(request.result as never)));
      const opening = indexedDB.open('context-budget');
      opening.onupgradeneeded = () => opening.result.createObjectStore('saved-work');
      const store = ((await done(opening)) as IDBDatabase)
        .transaction('saved-work', 'readwrite')
        .objectStore('saved-work');
      if (record) store.put(record, 'work:old');
      if (bytes) store.put({ kind: 'zip', blob: new Blob([new Uint8Array(bytes)]) }, 'origin:old');
      if (record) sessionStorage.setItem('context-budget:work', 'old');
      const stored = await done(store.get('work:old'));
      await new Promise((resolve) => (store.transaction.oncomplete = resolve));
      return stored;
    },
    [work, zip && [...zip]] as const,
  );
}

const WAYS_IN = {
  zip: (page: Page) => openRepository(page, FILES),
  sample: openSample,
  async folder(page: Page) {
    const folder = test.info().outputPath('shop');
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/CLAUDE.md`, FILES['CLAUDE.md']);
    await page.addInitScript(() => Reflect.deleteProperty(window, 'showDirectoryPicker'));
    await openStart(page);
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Choose a folder' }).click();
    await (await chooser).setFiles(folder);
  },
};

for (const [name, open] of Object.entries(WAYS_IN)) {
  test(`a reload brings back a ${name} with its edits, again and again`, async ({ page }) => {
    await open(page);
    await makeEdit(page, 'One. ');
    await page.reload();
    await expect(editorOf(page)).toBeFocused();
    await page.keyboard.type('Two. ');
    await expect(editsMenuOf(page)).toHaveAttribute('data-status', 'saved');
    await page.reload();
    await expect(editorOf(page)).toContainText('Two. One.');
    await expect(timelineOf(page)).toBeVisible();
    await expect(savedRows(await newTab(page))).toHaveCount(1);
  });
}

test('saved edits stay shown as saved while the user looks around, so leaving asks nothing', async ({ page }) => {
  await openRepository(page, FILES);
  await makeEdit(page, 'One. ');
  const statusAtWrites = await editsMenuOf(page).evaluateHandle((menu) => {
    const seen: unknown[] = [];
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put')!.value;
    IDBObjectStore.prototype.put = function (...record) {
      if (record[0].choices?.view === 'sources') seen.push(menu.dataset['status']);
      return put.apply(this, record);
    };
    return seen;
  });
  await page.getByRole('tab', { name: 'Sources' }).click();
  await expect.poll(() => statusAtWrites.evaluate((seen) => seen[0])).toBe('saved');
});

test('a dropped folder is read anew, and an edited file that changed there is named', async ({ page }) => {
  await openStart(page);
  await dropLiveFolder(page, '# Shop\n');
  await makeEdit(page, 'One. ');
  await page.reload();
  await expect(editorOf(page)).toContainText('One. # Shop');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await saveInLiveFolder(page, '# Changed\n');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('changed on disk');
  await expect(editorOf(page)).toContainText('One. # Shop');
});

test('work saved in version 1 opens', async ({ page }) => {
  await openStart(page);
  await storedWork(page, VERSION_1, await zipOf(FILES));
  await page.reload();
  await expect(editorOf(page)).toContainText('Saved long ago');
  await expect(editsMenuOf(page)).toHaveText('2 edited files');
  await expect(page.getByRole('button', { name: /^Model/ })).toContainText('Sonnet 4.6');
});

test('edits whose repository is gone ask for it again', async ({ page }) => {
  await openStart(page);
  await storedWork(page, VERSION_1);
  await page.reload();
  await savedRows(page).getByRole('button', { name: 'Continue' }).click();
  await expectAccessible(page);
  const chooser = page.waitForEvent('filechooser');
  await savedRows(page).getByRole('button', { name: 'Choose the zip again' }).click();
  await (await chooser).setFiles({ name: 'shop.zip', mimeType: 'application/zip', buffer: await zipOf(FILES) });
  await expect(editorOf(page)).toContainText('Saved long ago');
});

test('work of a newer version is left alone', async ({ page }) => {
  const newer = { version: 3, changes: 'unknown' };
  await openStart(page);
  await storedWork(page, newer);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('newer version');
  await drop(page, { 'repo.zip': await zipOf(FILES) });
  await makeEdit(page, 'One. ');
  await chooseInEditsMenu(page, 'Discard all edits');
  expect(await storedWork(page)).toEqual(newer);
});

test('two tabs with the same work each keep their own', async ({ page }) => {
  await openRepository(page, FILES);
  await makeEdit(page, 'Both. ');
  const other = await newTab(page);
  await savedRows(other).getByRole('button', { name: 'Continue' }).click();
  await expect(editorOf(other)).toBeFocused();
  await other.keyboard.type('Other. ');
  await expect(page.getByText('open in another tab too')).toBeVisible();
  await editorOf(page).pressSequentially('First. ');

  for (const [tab, own, foreign] of [
    [page, 'First.', 'Other.'],
    [other, 'Other.', 'First.'],
  ] as const) {
    await expect(editsMenuOf(tab)).toHaveAttribute('data-status', 'saved');
    await tab.reload();
    await expect(editorOf(tab)).toContainText(own);
    await expect(editorOf(tab)).not.toContainText(foreign);
  }
});

test('a failed save is told, and can be tried again', async ({ page }) => {
  await openRepository(page, FILES);
  const mend = await page.evaluateHandle(() => {
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put')!;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The disk is full.', 'QuotaExceededError');
    };
    return () => void Object.defineProperty(IDBObjectStore.prototype, 'put', put);
  });
  await openInEditor(page, 'CLAUDE.md');
  await page.keyboard.type('One. ');
  await expect(page.getByRole('alert')).toContainText('The disk is full.');
  await mend.evaluate((run) => run());
  await page.getByRole('button', { name: 'Retry' }).click();
  await expect(editsMenuOf(page)).toHaveAttribute('data-status', 'saved');
  await page.reload();
  await expect(editorOf(page)).toContainText('One.');
});

test('a new drop and Close ask first, and offer the patch', async ({ page }) => {
  const question = page.getByRole('dialog', { name: 'Discard your edits?' });
  await openRepository(page, FILES);
  await makeEdit(page, 'One. ');
  await page.getByRole('button', { name: /^Repository/ }).click();
  await page.getByRole('menuitem', { name: 'Close' }).click();
  await expect(question).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  const other = { 'other.zip': await zipOf({ 'CLAUDE.md': 'Other.\n' }) };
  await drop(page, other);
  await question.getByRole('button', { name: 'Keep editing' }).click();
  await expect(editorOf(page)).toContainText('One.');
  await drop(page, other);
  const patch = await downloadBy(page, () => question.getByRole('button', { name: 'Download the patch' }).click());
  expect(patch.toString()).toContain('+One. # Shop');
  await question.getByRole('button', { name: 'Discard edits' }).click();
  await expect(page.getByRole('button', { name: /^Repository/ })).toContainText('other');
  await page.reload();
  await expect(page.getByRole('button', { name: 'Choose a zip' })).toBeVisible();
  await expect(savedRows(page)).toHaveCount(0);
});

test('a link to a sample asks first', async ({ page }) => {
  await openSample(page);
  await expect(page).toHaveURL(/harbor/);
  const link = page.url();
  await drop(page, { 'repo.zip': await zipOf(FILES) });
  await expect(page.getByRole('button', { name: /^Repository/ })).not.toContainText('harbor');
  await makeEdit(page, 'One. ');
  await page.goto(link);
  await page.getByRole('button', { name: 'Keep editing' }).click();
  await expect(editorOf(page)).toContainText('One. # Shop');
  await page.reload();
  await expect(editorOf(page)).toContainText('One. # Shop');
});
