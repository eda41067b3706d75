package dev.weir.policy.shell;

import java.util.List;

/**
 * A contact, and the hosts behind it.
 *
 * @param hosts each host that a client could take from it, which may hold {@link Unknowns}. A
 *     bucket or a named remote has none.
 */
record Endpoint(Contact contact, List<String> hosts) {}
