// The page at `/`, in the first of the browser's languages that we have.
import { builtInLocaleOf, findLanguage } from "../../words/language.js";

const preferred = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
document.documentElement.lang = builtInLocaleOf(preferred.find(findLanguage) ?? "en");
