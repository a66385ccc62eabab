// The editor on a page. Whatever a program or a learner wrote is only ever set as text.
import { mostBytes, own, pack, unpack } from './archive.js';
import { Editor, comparison } from './editor.js';
import { keepForOffline } from './offline.js';
import { Runner } from './runner.js';
import { Store, same } from './store.js';

/** @typedef {import('./store.js').Files} Files */
/** @typedef {{ id: string, site: string, version: string, prefix: string, onChange: () => void }} Place */

const layout = `
  <p class="notice" role="alert"></p>
  <div class="files"></div>
  <p class="actions">
    <button data-do="check">Check</button><button data-do="run">Run</button><button data-do="stop" hidden>Stop</button>
    <progress aria-label="The download of the compiler" hidden></progress><span role="status"></span>
  </p>
  <div class="result" hidden><pre tabindex="0" role="region" aria-label="The result"></pre><div class="pictures"></div></div>
  <details class="solution"><summary>Compare with the solution</summary><div></div></details>
  <p class="actions more">
    <button data-do="reset">Reset</button>
    <select aria-label="Earlier copies"></select><button data-do="restore">Bring it back</button>
    <button data-do="link">Copy a link to it</button>
    <button data-do="download">Download my work</button><button data-do="load">Load my work</button>
    <input type="file" accept=".zip" hidden>
  </p>`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

/**
 * A file that says that it needs no work starts out folded.
 * @param {Editor} editor
 */
function foldOf({ name, text, view }) {
  const fold = make('details', { open: !/no fault in this file|Nothing to write here/.test(text) });
  fold.append(make('summary', { textContent: name }), view.dom);
  return fold;
}

/**
 * @param {HTMLElement} section
 * @param {Place} place
 */
export async function openEditor(section, { id, site, version, prefix, onChange }) {
  const address = (/** @type {string} */ name) => new URL(`lab/${name}?${version}`, site);
  /** @type {Record<string, import('./store.js').Given>} */
  const all = await (await fetch(address('chapters.json'))).json();
  const given = all[id];
  const store = new Store(prefix);
  const runner = new Runner(address('worker.js'));

  section.innerHTML = layout;
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (section.querySelector(selector));
  const button = (/** @type {string} */ action) => part(`[data-do="${action}"]`);
  const copies = /** @type {HTMLSelectElement} */ (part('select'));
  const picker = /** @type {HTMLInputElement} */ (part('input'));
  const progress = /** @type {HTMLProgressElement} */ (part('progress'));
  const solution = /** @type {HTMLDetailsElement} */ (part('.solution'));
  const say = (/** @type {string} */ text) => void (part('[role="status"]').textContent = text);
  button('check').hidden = id === own;
  button('link').hidden = id !== own;
  solution.hidden = !given.solution;

  /** @type {Editor[]} */
  let editors = [];
  let isBusy = false;
  const present = () => Object.fromEntries(editors.map(({ name, text }) => [name, text]));

  function showState() {
    const work = store.read(id);
    const isOld = work && id !== own && !same(work.starter, given.starter);
    const notice =
      store.problem ||
      (isOld
        ? "This release has changed the chapter's starter. Your files are as you left them; Reset takes the new one."
        : '');
    if (part('.notice').textContent !== notice) part('.notice').textContent = notice;
    const kept = work?.copies ?? [];
    copies.hidden = kept.length === 0;
    copies.replaceChildren(
      new Option('Earlier copies', ''),
      ...kept.map(
        ({ time }, i) => new Option(`${i + 1}: ${new Date(time).toLocaleString()}`, String(i)),
      ),
    );
    button('restore').hidden = copies.hidden;
    onChange();
  }

  function showFiles() {
    const files = { ...given.starter, ...store.read(id)?.files };
    const names = Object.keys(files);
    if (names.join('/') !== editors.map(({ name }) => name).join('/')) {
      for (const { view } of editors) view.destroy();
      editors = names.map(
        (name) =>
          new Editor(name, files[name], {
            onEdit: (text) => save(name, text),
            onSubmit: () => submit(id === own ? 'run' : 'check'),
          }),
      );
      part('.files').replaceChildren(...editors.map(foldOf));
    }
    for (const editor of editors) editor.text = files[editor.name];
    showState();
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  function save(name, text) {
    store.change(id, given, (work) =>
      Object.assign(work, { files: { ...work.files, [name]: text }, solved: false }),
    );
    showState();
  }

  /**
   * @param {string} text
   * @param {Record<string, Uint8Array>} out
   */
  function showResult(text, out = {}) {
    part('.result').hidden = text === '';
    part('.result pre').textContent = text;
    for (const image of part('.pictures').querySelectorAll('img')) URL.revokeObjectURL(image.src);
    const pictures = Object.keys(out)
      .filter((name) => name.endsWith('.png'))
      .slice(0, 16);
    part('.pictures').replaceChildren(
      ...pictures.flatMap((name) => {
        const src = URL.createObjectURL(
          new Blob([/** @type {BlobPart} */ (out[name])], { type: 'image/png' }),
        );
        return [
          make('small', { textContent: name.slice(0, -4) }),
          make('img', { src, alt: `The picture “${name.slice(0, -4)}”` }),
        ];
      }),
    );
  }

  /** @param {boolean} busy */
  function setBusy(busy) {
    isBusy = busy;
    if (!busy && document.activeElement === button('stop')) button('run').focus();
    button('stop').hidden = !busy;
    for (const action of ['check', 'run']) button(action).ariaDisabled = String(busy);
    progress.hidden = true;
  }

  /** @param {string} command */
  async function submit(command) {
    if (isBusy) return;
    const files = present();
    setBusy(true);
    showResult('');
    say('Getting the compiler ready…');
    delete section.dataset.state;
    try {
      const { text, out } = await runner.ask({ command, id, files }, (news) => {
        progress.hidden = !('progress' in news);
        if ('progress' in news) progress.value = news.progress;
        if ('status' in news) say(news.status);
        if ('text' in news) showResult(news.text);
      });
      const read = (/** @type {string} */ name) => new TextDecoder().decode(out[name]);
      const [state] = read('state').split('\n');
      const isCurrent = same(files, present());
      showResult(text, out);
      for (const editor of editors) editor.mark(isCurrent ? read('messages') : '');
      if (isCurrent && state === 'solved') store.change(id, given, (work) => (work.solved = true));
      if (isCurrent && ['to do', 'not solved'].includes(state) && store.read(id)?.solved)
        store.change(id, given, (work) => (work.solved = false));
      showState();
      const gist = text
        .trim()
        .split('\n')
        .at(command === 'check' ? 0 : -1);
      say(
        isCurrent ? (gist ?? '') : 'That is for your files as they were before your last change.',
      );
      section.dataset.state = state;
      keepForOffline(site, version).catch(() => {});
    } catch (error) {
      say(/** @type {Error} */ (error).message);
    }
    setBusy(false);
  }

  /**
   * @param {Files} files
   * @param {string} message
   * @param {import('./store.js').Given} from
   */
  function replace(files, message, from = given) {
    store.replace(id, from, files);
    showFiles();
    showResult('');
    say(message);
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    check: () => submit('check'),
    run: () => submit('run'),
    stop: () => runner.stop('Stopped.'),
    reset: () =>
      replace(given.starter, 'This is the starter again. What you had is under “Earlier copies”.'),
    restore() {
      const work = store.read(id);
      if (!work || copies.value === '') return say('Choose a copy first.');
      replace(work.copies[Number(copies.value)].files, 'That copy is back.', work);
    },
    async link() {
      const link = `${location.href.split('#')[0]}#program=${encodeURIComponent(editors[0].text)}`;
      if (link.length > 100_000) return say('This program is too long for a link.');
      showResult(link);
      say(
        await Promise.resolve(navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
          () => 'The link is copied.',
          () => 'Copy the link from below.',
        ),
      );
    },
    download() {
      const href = URL.createObjectURL(
        new Blob([/** @type {BlobPart} */ (pack(store))], { type: 'application/zip' }),
      );
      make('a', { href, download: 'my-work.zip' }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    load: () => picker.click(),
  };
  for (const [action, act] of Object.entries(actions))
    button(action).addEventListener('click', act);

  picker.addEventListener('change', async () => {
    const [file] = picker.files ?? [];
    try {
      if (file.size > 256 * mostBytes) throw new Error('It is larger than the limit of 256 MiB.');
      const found = unpack(new Uint8Array(await file.arrayBuffer()));
      const edited = found.filter(
        (each) => !same(each.files, each.starter) && !same(each.files, all[each.id].starter),
      );
      if (edited.length === 0) throw new Error("It has no work on this site's chapters.");
      for (const each of edited)
        store.replace(
          each.id,
          Object.keys(each.starter).length > 0 ? each : all[each.id],
          each.files,
        );
      showFiles();
      say(
        `Loaded ${edited.map((each) => each.id).join(', ')}. What you had is under “Earlier copies”.`,
      );
    } catch (error) {
      say(`${file.name} was not loaded. ${/** @type {Error} */ (error).message}`);
    }
    picker.value = '';
  });

  solution.addEventListener('toggle', () => {
    const [yours, ours] = [present(), given.solution ?? {}];
    const differing = Object.keys(ours).filter(
      (name) => solution.open && yours[name] !== ours[name],
    );
    const views = differing.flatMap((name) => [
      make('small', { textContent: name }),
      comparison(name, yours[name] ?? '', ours[name]),
    ]);
    part('.solution div').replaceChildren(
      ...(views.length > 0 ? views : ['Your files are the same as the solution.']),
    );
  });

  // Another tab has saved, or this page comes back from the history.
  addEventListener('storage', ({ key }) => key === prefix + id && showFiles());
  addEventListener('pageshow', showFiles);
  addEventListener('beforeunload', (event) => store.unsaved.size > 0 && event.preventDefault());
  // mdBook would take "s" and "/" for its search.
  section.addEventListener('keydown', (event) => event.stopPropagation());

  function openLink() {
    const program = id === own ? new URLSearchParams(location.hash.slice(1)).get('program') : null;
    if (program === null) return;
    history.replaceState(null, '', location.pathname);
    if (program.length > mostBytes)
      return say("The link's program is larger than the limit of 1 MiB.");
    replace(
      { [editors[0].name]: program.replace(/\r\n?/g, '\n') },
      "This is the link's program. Nothing runs until you press Run.",
    );
  }
  addEventListener('hashchange', openLink);
  showFiles();
  openLink();
  return () => part('.files [open] .cm-content')?.focus();
}
