// Hears of changes to the project, from whichever door, and of how jobs are going.
import {batch, effect, signal} from "@preact/signals";
import {opened, Refusal, stamp, startJob} from "./client";
import type {Envelope, Job} from "./types";

export const jobs = signal<Job[]>([]);
export const isReadOnly = signal(false);
export const isOffline = signal(false);
export const mostUploadBytes = signal(Infinity);

interface News {
  id: string;
  stamp: string;
  jobs: Job[];
  isReadOnly: boolean;
  mostUploadBytes: number;
}

export async function followNews(): Promise<never> {
  for (let since = ""; ;) {
    try {
      const response = await fetch(`api/news?since=${since}`);
      if (!response.ok) throw new Error(response.statusText);
      const news = (await response.json()) as News;
      since = news.id;
      batch(() => {
        stamp.value = news.stamp;
        jobs.value = news.jobs;
        isReadOnly.value = news.isReadOnly;
        mostUploadBytes.value = news.mostUploadBytes;
        isOffline.value = false;
      });
    } catch {
      isOffline.value = true;
      await new Promise((resume) => setTimeout(resume, 2000));
    }
  }
}

/** A call that shows its progress, can be cancelled, and goes on if the page is closed. */
export async function runJob<Data>(tool: string, args: object): Promise<Envelope<Data>> {
  const id = await startJob(tool, args);
  let dispose = (): void => undefined;
  const ended = new Promise<Envelope<Data>>((resolve, reject) => {
    dispose = effect(() => {
      const answer = jobs.value.find((one) => one.job === id)?.answer;
      if (answer) resolve(answer as Envelope<Data>);
      if (isOffline.value) reject(new Refusal("offline", "Studio's server is not answering."));
    });
  });
  return opened(await ended.finally(dispose));
}
