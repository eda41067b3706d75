package dev.weir.console;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.Wire;
import java.util.List;

/** The lasting approvals that are in force. A review makes one. */
record Grants(Index index, Follower follower, Journal journal) {

  /** A grant, and the key by which it is revoked. */
  record Listed(String key, @JsonUnwrapped Grant record) {}

  List<Listed> list(Sight sight) {
    follower.catchUp(Feed.GRANTS);
    String sql = "SELECT key, record FROM grants WHERE {visible} ORDER BY at DESC";
    return index.read(
        db ->
            sight
                .select(db, sql)
                .map(
                    (row, context) ->
                        new Listed(row.getString(1), Wire.decode(row.getBytes(2), Grant.class)))
                .list());
  }

  /**
   * @param key a grant's key, or its start
   */
  Listed revoke(Sight sight, String key) {
    if (!key.matches("[0-9a-f]{6,64}")) {
      throw new Refusal(400, "a grant's key is 6 to 64 hex digits");
    }
    List<Listed> named = list(sight).stream().filter(one -> one.key().startsWith(key)).toList();
    if (named.size() != 1) {
      throw named.isEmpty()
          ? new Refusal(404, "no grant has that key in this token's scopes")
          : new Refusal(409, "several grants' keys start so; give more of it");
    }
    journal.awaitIndexed(journal.write(Feed.GRANTS, named.get(0).key(), null));
    return named.get(0);
  }
}
