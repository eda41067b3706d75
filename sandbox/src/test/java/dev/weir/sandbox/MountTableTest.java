package dev.weir.sandbox;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class MountTableTest {
  private final MountTable outside =
      new MountTable("1 0 8:1 / / rw - ext4 a rw\n2 1 8:2 /@home /home rw - btrfs b rw\n");
  private final List<Mount> wanted = List.of(Mount.readOnly(Path.of("/home/my work/.vscode")));

  @Test
  void aMountOfTheRightFilesInTheRightPlaceIsAccepted() {
    MountTable inside =
        new MountTable("9 8 8:2 /@home/my\\040work/.vscode /home/my\\040work/.vscode ro - btrfs");

    assertThatCode(() -> inside.require(wanted, outside)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "8:2 /@home/.ssh /home/my\\040work/.vscode",
        "8:1 /@home/my\\040work/.vscode /home/my\\040work/.vscode",
        "8:2 /@home/my\\040work/.vscode /home/elsewhere"
      })
  void aMountThatALinkLedAstrayIsRefused(String made) {
    MountTable inside = new MountTable("9 8 " + made + " ro - btrfs");

    assertThatThrownBy(() -> inside.require(wanted, outside))
        .hasMessageContaining("changed while the sandbox was made");
  }
}
