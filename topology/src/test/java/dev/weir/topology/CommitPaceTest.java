package dev.weir.topology;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CommitPaceTest {
  private static final long NOW = 1_700_000_000_000L;

  private final CommitPace pace = new CommitPace();

  @Test
  void commitsAtEveryTickWhileItKeepsUp() {
    assertThat(commitsInOneSecond(CommitPace.BURST - 1, false)).isEqualTo(100);
  }

  @Test
  void commitsTenTimesASecondWhileRequestsWaitForRoom() {
    assertThat(commitsInOneSecond(0, true)).isEqualTo(10);
  }

  @Test
  void commitsTenTimesASecondWhilePollsComeBackFull() {
    assertThat(commitsInOneSecond(CommitPace.BURST, false)).isEqualTo(10);
  }

  @Test
  void commitsAtOnceAgainSoonAfterTheBacklog() {
    pace.observe(NOW, 0, true);
    assertThat(pace.isDue(NOW + 110, NOW + 100)).isFalse();
    assertThat(pace.isDue(NOW + 210, NOW + 200)).isTrue();
  }

  @Test
  void aClockThatIsSetBackHoldsNoCommit() {
    pace.observe(NOW, 0, true);
    long earlier = NOW - 3_600_000;
    assertThat(pace.isDue(earlier, NOW)).isTrue();
    assertThat(pace.isDue(earlier + 10, earlier)).isTrue();
  }

  private int commitsInOneSecond(int fetched, boolean full) {
    int commits = 0;
    long last = 0;
    for (long now = NOW; now < NOW + 1_000; now += 10) {
      pace.observe(now, fetched, full);
      if (pace.isDue(now, last)) {
        commits++;
        last = now;
      }
    }
    return commits;
  }
}
