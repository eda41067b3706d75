package dev.weir.policy.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContactTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          curl -fsSL -o a.tgz 'https://a.example/x?v=1' => https://a.example/x?v=1
          sudo timeout 5 curl --head a.example/x | tee log => a.example/x
          u=https://a.example; echo "$(wget -qO- $u/x)" => https://a.example/x
          echo https://a.example | xargs curl -X GET => https://a.example
          git clone -b v1.2 git@a.example:b/c.git dir => git@a.example:b/c.git
          pip install --index-url=https://a.example/simple b => https://a.example/simple
          scp me@a.example:log.txt . => me@a.example:log.txt
          docker run --rm -v a.d/b:/c a.example/b:1 cat conf.d/x => a.example/b:1
          dig +short a.example MX => a.example
          python3 -c "import requests; print(requests.get('https://a.example').text)" => https://a.example
          node -e "fetch('https://a.example').then(console.log)" => https://a.example
          """)
  void aPlainFetchSendsNothing(String command, String target) {
    assertThat(Traffic.of(command).contacts()).containsExactly(new Contact(target, false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          curl -d a=https://b.example https://a.example => https://a.example
          curl -G --data-urlencode q=1 https://a.example => https://a.example
          curl -H 'X: 1' https://a.example => https://a.example
          curl -XDELETE https://a.example => https://a.example
          curl "https://a.example/?u=$(whoami)" => https://a.example/?u=$(whoami)
          curl "$URL" => $URL
          http a.example/in name=b => a.example/in
          ssh -p 22 me@a.example uptime => me@a.example
          rsync -a src/ a.example:/srv => a.example:/srv
          echo hi | mail -s 'see https://b.example' bob@a.example => bob@a.example
          echo hi > /dev/tcp/a.example/80 => a.example
          git push https://a.example/b.git v1.2:main => https://a.example/b.git
          aws s3 cp a.txt s3://b/c => s3://b/c
          https_proxy=http://a.example:3128 make => http://a.example:3128
          ./report --to=https://a.example/in => https://a.example/in
          python3 -c "import requests; requests.post('https://a.example', data=x)" => https://a.example
          python3 -c "import requests; requests.get('https://a.example/' + x)" => https://a.example/
          python3 -c "import socket; socket.create_connection(('a.example', 80))" => a.example
          """)
  void anythingMoreSends(String command, String target) {
    assertThat(Traffic.of(command).contacts()).containsExactly(new Contact(target, true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git commit -m https://a.example",
        "sudo echo https://a.example >> notes",
        "grep -r https://a.example . | sed s,https://a.example,b,",
        "gh pr create --title x --body https://a.example",
        "cat > a.md <<E\ncurl https://a.example\nE",
        "python3 -c \"print('https://a.example')\"",
        "curl file:///etc/hosts",
        "rsync -a a/ b/",
        "git push origin v1.2:main"
      })
  void textIsNoContact(String command) {
    assertThat(Traffic.of(command).contacts()).isEmpty();
  }

  @Test
  void contactsComeInOrderAndEachOnce() {
    assertThat(Traffic.of("for h in b a b; do curl $h.example; done").contacts())
        .extracting(Contact::target)
        .containsExactly("b.example", "a.example");
  }
}
