// The page's end of the worker.

/** @typedef {import('../worker/main.js').Message} Message */

export class Runner {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {(error: Error) => void} */
  #reject = () => {};

  /** @param {URL} script */
  constructor(script) {
    this.script = script;
  }

  /**
   * @param {import('../worker/judge.js').Request} request
   * @param {(message: Message) => void} onNews
   * @returns {Promise<import('../worker/judge.js').Reply>}
   */
  ask(request, onNews) {
    return new Promise((resolve, reject) => {
      const worker = (this.#worker ??= new Worker(this.script));
      this.#reject = reject;
      worker.onerror = () => this.stop('The worker could not run. Are you offline?');
      worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
        if (worker !== this.#worker) return;
        if ('reply' in data) resolve(data.reply);
        else if ('error' in data) this.stop(data.error);
        else onNews(data);
      };
      worker.postMessage(request);
    });
  }

  /** @param {string} why */
  stop(why) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#reject(new Error(why));
  }
}
