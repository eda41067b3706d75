package dev.weir.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Turns PEM files, as certificate authorities hand them out, into what Jetty serves with. */
final class Pem {
  private static final Pattern KEY =
      Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");

  private static final Map<String, String> SIGNATURES =
      Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");

  private Pem() {}

  static SslContextFactory.Server read(TlsConfig config) {
    Certificate[] chain = chain(config);
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      PrivateKey key = key(config, chain[0]);
      requirePair(key, chain[0]);
      store.setKeyEntry("weir", key, new char[0], chain);
      SslContextFactory.Server factory = new SslContextFactory.Server();
      factory.setKeyStore(store);
      factory.setKeyStorePassword("");
      return factory;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException("http.tls.key_file cannot be used: " + e, e);
    }
  }

  /** Jetty would start with any key, and then fail every handshake. */
  private static void requirePair(PrivateKey key, Certificate certificate)
      throws GeneralSecurityException {
    String algorithm = SIGNATURES.get(key.getAlgorithm());
    if (algorithm == null) {
      return;
    }
    Signature signature = Signature.getInstance(algorithm);
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    if (!signature.verify(signed)) {
      throw new IllegalArgumentException(
          "http.tls.key_file is not the key of the first certificate");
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
