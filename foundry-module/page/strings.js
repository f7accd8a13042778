import { useStrings } from "../scripts/ui/strings.js";

const strings = await (await fetch(new URL("../lang/en.json", import.meta.url))).json();
useStrings((key) => key.split(".").reduce((within, name) => within?.[name], strings) ?? key);
