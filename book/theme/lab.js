// Offers the editor on a chapter's page, and ticks the solved chapters in the contents. The editor
// itself is in book/lab, and is fetched only when it is asked for.
'use strict';

(() => {
  if (!globalThis.lab) return;
  const { version, megabytes } = globalThis.lab;
  const site = new URL(path_to_root || '.', location.href);
  // Other sites may share this one's storage.
  const prefix = `workbook ${site.pathname} `;
  const idOf = (/** @type {string} */ path) =>
    path.match(/(?<!\/fixes)\/(\d\d-[\w-]+|your-program)(\.html)?$/)?.[1];

  /** @param {string | undefined} id */
  function workOn(id) {
    try {
      return JSON.parse(localStorage.getItem(prefix + id) ?? 'null');
    } catch {
      return null;
    }
  }

  function tickSolved() {
    for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (
      document.querySelectorAll('.chapter a[href]')
    )) {
      link.classList.toggle(
        'solved',
        link.hash === '' && workOn(idOf(link.pathname))?.solved === true,
      );
    }
  }
  tickSolved();
  addEventListener('storage', tickSolved);

  const id = idOf(location.pathname);
  const following = document.querySelector(
    'main details.hint, main #the-fix, main #what-it-can-run',
  );
  if (!id || !following) return;
  const section = element('section', { className: 'lab', id: 'editor', ariaLabel: 'The editor' });
  const button = element('button', { textContent: 'Solve it here' });
  const note = element('span', {
    textContent: `Nothing to install. The first check downloads ${megabytes} MB.`,
  });
  const offer = element('p', { className: 'actions' });
  offer.append(button, note);
  section.append(offer);
  following.before(section);

  const open = async () => {
    button.disabled = true;
    try {
      /** @type {typeof import('../lab/page/main.js')} */
      const { openEditor } = await import(`${site}lab/editor.js?${version}`);
      return await openEditor(section, {
        id,
        site: site.href,
        version,
        prefix,
        onChange: tickSolved,
      });
    } catch {
      button.disabled = false;
      note.textContent =
        site.protocol === 'file:'
          ? 'The editor needs the book on a web server. ./workbook book starts one.'
          : 'The editor could not be loaded. Are you offline?';
      return undefined;
    }
  };
  button.addEventListener('click', async () => (await open())?.());
  if (id === 'your-program' || workOn(id)) open();
})();
