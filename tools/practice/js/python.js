// Python in a Worker, which is started on first use, and ended to stop a loop.
export const SECONDS = 15; // More than a notebook allows, since a phone is slower.

export class Python {
  #worker;
  #isReady = false;
  #job;

  constructor(folder, files) {
    this.folder = folder;
    this.files = files;
  }

  // `show` is given each piece of output. The promise gives "done", or one of output.js's endings.
  run(request, show) {
    this.stop();
    return new Promise((finish) => {
      this.#job = { request, show, finish };
      if (this.#isReady) return this.#send();
      show({ kind: "loading", share: 0 });
      this.#worker ??= this.#start();
    });
  }

  // A download that is under way is left to finish.
  stop() {
    if (!this.#job) return;
    if (this.#isReady) this.#discardWorker();
    this.#end("stopped");
  }

  #start() {
    const worker = new Worker(new URL(this.files.worker, this.folder), { type: "module" });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
    worker.onerror = () => worker === this.#worker && this.#hear({ kind: "failed" });
    worker.postMessage({ files: this.files });
    return worker;
  }

  #hear(message) {
    if (message.kind === "ready") {
      this.#isReady = true;
      if (this.#job) this.#send();
    } else if (message.kind === "done") {
      this.#end("done");
    } else if (message.kind === "failed") {
      this.#discardWorker();
      this.#end(message.how ?? "failed");
    } else {
      // The time that a file takes to arrive is not the answer's.
      if (message.kind === "fetching") clearTimeout(this.#job?.timer);
      if (message.kind === "running") this.#startClock();
      this.#job?.show(message);
    }
  }

  #send() {
    this.#worker.postMessage({ request: this.#job.request });
  }

  #startClock() {
    this.#job.timer = setTimeout(() => {
      this.#discardWorker();
      this.#end("slow");
    }, 1000 * SECONDS);
  }

  #end(how) {
    clearTimeout(this.#job?.timer);
    this.#job?.finish(how);
    this.#job = undefined;
  }

  #discardWorker() {
    this.#worker.terminate();
    this.#worker = undefined;
    this.#isReady = false;
  }
}
