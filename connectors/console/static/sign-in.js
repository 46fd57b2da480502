// A browser never sends the fragment, so it is added to the address that signing in returns to.
"use strict";

const address = new URL(location.href);
if (address.hash && address.searchParams.has("next")) {
  address.searchParams.set("next", address.searchParams.get("next").split("#")[0] + address.hash);
  address.hash = "";
  location.replace(address);
}
