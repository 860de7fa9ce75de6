// Which screen is open, which the address holds so that a reload and Back both work.
import {computed, signal} from "@preact/signals";
import {isReadOnly} from "../api/news";

export interface Route {
  screen: string;
  name: string;
  piece?: string;
  proposal?: number;
}

function parsed(): Route {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [screen = "", name = ""] = [...fields][0] ?? [];
  return {screen, name, piece: fields.get("piece") ?? undefined, proposal: Number(fields.get("proposal")) || undefined};
}

export const route = signal(parsed());
addEventListener("hashchange", () => (route.value = parsed()));

export function linkTo(screen: string, name: string, more: Record<string, string> = {}): string {
  return `#${new URLSearchParams({[screen]: name, ...more}).toString()}`;
}

export const go = (link: string): void => location.assign(link);

/** Nothing can be edited: the project is open for reading, or a proposal is being previewed. */
export const isLocked = computed(() => isReadOnly.value || route.value.proposal !== undefined);
