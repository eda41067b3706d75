package dev.weir.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Turns PEM files, as certificate authorities hand them out, into what Jetty serves with. */
final class Pem {
  private static final Pattern KEY =
      Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");

  private Pem() {}

  static SslContextFactory.Server read(TlsConfig config) {
    Certificate[] chain = chain(config);
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      store.setKeyEntry("weir", key(config, chain[0]), new char[0], chain);
      SslContextFactory.Server factory = new SslContextFactory.Server();
      factory.setKeyStore(store);
      factory.setKeyStorePassword("");
      return factory;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException("http.tls.key_file cannot be used: " + e, e);
    }
  }

  private static Certificate[] chain(TlsConfig config) {
    try (InputStream in = Files.newInputStream(config.certificateFile())) {
      Certificate[] chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(in)
              .toArray(new Certificate[0]);
      if (chain.length == 0) {
        throw new IllegalArgumentException("http.tls.certificate_file holds no certificate");
      }
      return chain;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException("http.tls.certificate_file cannot be used: " + e, e);
    }
  }

  private static PrivateKey key(TlsConfig config, Certificate certificate)
      throws IOException, GeneralSecurityException {
    Matcher block = KEY.matcher(Files.readString(config.keyFile(), ISO_8859_1));
    if (!block.find()) {
      throw new IllegalArgumentException(
          "http.tls.key_file holds no unencrypted PKCS#8 key;"
              + " openssl pkcs8 -topk8 -nocrypt converts one");
    }
    return KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
        .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(block.group(1))));
  }
}
