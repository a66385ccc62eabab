// Brings the stills to life. What a figure computes and draws is C++, in book/live: this file only
// passes it the reader's settings and shows its answer.
'use strict';

(async () => {
  /** @typedef {Map<string, string>} Settings */
  /** @typedef {HTMLInputElement | HTMLSelectElement} Control */
  /**
   * @typedef {object} Exports
   * @property {WebAssembly.Memory} memory
   * @property {() => number} input_address
   * @property {() => number} input_capacity
   * @property {(size: number) => number} render
   */

  const figures = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('figure.live'));
  if (figures.length === 0 || !globalThis.liveModule) return;
  const bytes = Uint8Array.from(atob(globalThis.liveModule), (c) => c.charCodeAt(0));
  const { instance } = await WebAssembly.instantiate(bytes);
  const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));

  /**
   * @param {string} name
   * @param {Settings} settings
   */
  function render(name, settings) {
    const { buffer } = wasm.memory;
    const input = new Uint8Array(buffer, wasm.input_address(), wasm.input_capacity());
    const lines = [name, ...[...settings].map((pair) => pair.join('='))];
    const { written } = new TextEncoder().encodeInto(lines.join('\n'), input);
    const views = new Uint32Array(buffer, wasm.render(written), 12);
    const [controls, picture, caption, details, code, error] = [0, 2, 4, 6, 8, 10].map((i) =>
      new TextDecoder().decode(new Uint8Array(buffer, views[i], views[i + 1])),
    );
    return { controls, picture, caption, details, code, error };
  }

  /**
   * @param {ParentNode} parent
   * @param {string} selector
   */
  const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

  /** @param {ParentNode} parent */
  const controlsIn = (parent) => /** @type {Control[]} */ ([...parent.querySelectorAll('[name]')]);

  /**
   * Changes the controls in place, so that the one in use keeps its focus and its caret.
   * @param {HTMLElement} form
   * @param {string} html
   * @param {EventTarget | null} inUse
   */
  function updateControls(form, html, inUse) {
    const fresh = document.createElement('div');
    fresh.innerHTML = html;
    if (!form.hasChildNodes()) form.innerHTML = html;
    const wanted = controlsIn(fresh);
    controlsIn(form).forEach((control, i) => {
      control.closest('label')?.toggleAttribute('hidden', wanted[i].closest('[hidden]') !== null);
      for (const { name, value } of wanted[i].attributes) {
        if (name !== 'value') control.setAttribute(name, value);
      }
      if (control !== inUse) control.value = wanted[i].value;
    });
  }

  /**
   * The value at a fraction of the way across a pad, whose range is "low high step".
   * @param {string} range
   * @param {number} fraction
   */
  function valueAt(range, fraction) {
    const [low, high, step] = range.split(' ').map(Number);
    const value = low + Math.min(Math.max(fraction, 0), 1) * (high - low);
    return String(Math.round(value / step) * step);
  }

  /**
   * @param {HTMLElement} picture
   * @param {Settings} settings
   * @param {() => void} changed
   */
  function followDrags(picture, settings, changed) {
    /** @param {PointerEvent} event */
    const move = (event) => {
      const pad = picture.querySelector('.pad');
      if (!(pad instanceof SVGElement) || !picture.hasPointerCapture(event.pointerId)) return;
      const box = pad.getBoundingClientRect();
      const { x, y } = pad.dataset;
      if (x) settings.set('x', valueAt(x, (event.clientX - box.left) / box.width));
      if (y) settings.set('y', valueAt(y, (event.clientY - box.top) / box.height));
      changed();
    };
    picture.addEventListener('pointermove', move);
    picture.addEventListener('pointerdown', (event) => {
      if (!(event.target instanceof Element) || !event.target.matches('.pad')) return;
      picture.setPointerCapture(event.pointerId);
      move(event);
    });
  }

  /** @param {HTMLElement} figure */
  function enliven(figure) {
    const name = figure.dataset.figure ?? '';
    /** @type {[string, string][]} */
    const preset = (figure.dataset.settings ?? '')
      .split('\n')
      .filter((line) => line !== '')
      .map((line) => [line.split('=')[0], line.split('=')[1]]);
    const settings = new Map(preset);
    const ownsAddress = preset.length === 0 && /\/playground(\.html)?$/.test(location.pathname);

    figure.innerHTML = `<div class="picture" role="img"></div>
      <figcaption aria-live="polite"></figcaption><div class="details"></div>
      <div class="controls"></div>
      <p class="actions"><button type="button">Reset</button><a>Open in the playground</a></p>
      <details><summary>This fetch as a CUDA program</summary>
      <button type="button" class="copy">Copy</button> <a class="run">Open it in the editor</a><pre><code class="hljs"></code></pre></details>`;
    const [picture, caption, form, link, code, copy, run] = [
      '.picture',
      'figcaption',
      '.controls',
      'a',
      'code',
      '.copy',
      '.run',
    ].map((selector) => part(figure, selector));
    link.hidden = name !== 'sampler' || ownsAddress;
    part(figure, 'details').hidden = name !== 'sampler' || settings.has('show');
    part(figure, 'details').toggleAttribute('open', ownsAddress);

    const query = () => `${new URLSearchParams([...settings].filter(([key]) => key !== 'show'))}`;
    const address = () => Object.assign(new URL(location.href), { search: query() });
    let addressTimer = 0;
    /** @param {EventTarget | null} inUse */
    const update = (inUse = null) => {
      const shown = render(name, settings);
      updateControls(form, shown.controls, inUse);
      figure.classList.toggle('refused', shown.error !== '');
      run.hidden = shown.error !== '' || !globalThis.lab;
      copy.toggleAttribute('disabled', shown.error !== '');
      caption.textContent = shown.error || shown.caption;
      picture.setAttribute('aria-label', caption.textContent);
      if (shown.error === '') {
        picture.innerHTML = shown.picture;
        part(figure, '.details').innerHTML = shown.details;
        code.innerHTML = hljs.highlight('cpp', shown.code).value;
        markCudaWords(code);
        run.setAttribute('href', `your-program.html#program=${encodeURIComponent(shown.code)}`);
      }
      link.setAttribute('href', `playground.html?${query()}`);
      if (!ownsAddress) return;
      // Browsers limit how often a page may change its address.
      clearTimeout(addressTimer);
      addressTimer = window.setTimeout(() => history.replaceState(null, '', address()), 200);
    };

    form.addEventListener('input', ({ target }) => {
      const control = /** @type {Control} */ (target);
      settings.set(control.name, control.value);
      update(control);
    });
    part(figure, 'button').addEventListener('click', () => {
      settings.clear();
      for (const [key, value] of preset) settings.set(key, value);
      update();
    });
    copy.addEventListener('click', async () => {
      await navigator.clipboard.writeText(code.textContent ?? '');
      copy.textContent = 'Copied';
      setTimeout(() => (copy.textContent = 'Copy'), 1500);
    });
    followDrags(picture, settings, update);

    update();
    if (!ownsAddress) return;
    const readAddress = () => {
      const given = new URLSearchParams(location.search);
      settings.clear();
      for (const control of controlsIn(form)) {
        const value = given.get(control.name);
        if (value !== null) settings.set(control.name, value.replaceAll('\n', ' '));
      }
      update();
    };
    // A heading's link makes an entry in the history, and the newest settings go with it.
    document.addEventListener('click', () => history.replaceState(null, '', address()), true);
    window.addEventListener('popstate', readAddress);
    readAddress();
  }

  figures.forEach(enliven);
})();
