import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Security;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/** Bouncy Castle's side of the composite test. Each argument is an OID, and names its files. */
public class CompositePeer {
    static final byte[] MESSAGE = "message".getBytes();

    public static void main(String[] oids) throws Exception {
        Security.addProvider(new BouncyCastleProvider());
        for (String oid : oids) {
            KeyPair pair = KeyPairGenerator.getInstance(oid, "BC").generateKeyPair();
            Files.write(Path.of(oid + ".key"), pair.getPrivate().getEncoded());
            Files.write(Path.of(oid + ".pub"), pair.getPublic().getEncoded());
            Files.write(Path.of(oid + ".sig"), sign(oid, pair.getPrivate()));

            KeyFactory factory = KeyFactory.getInstance(oid, "BC");
            Signature verifier = Signature.getInstance(oid, "BC");
            verifier.initVerify(factory.generatePublic(new X509EncodedKeySpec(ours(oid, "pub"))));
            verifier.update(MESSAGE);
            if (!verifier.verify(ours(oid, "sig"))) {
                throw new AssertionError("the signature for " + oid + " does not verify");
            }
            PrivateKey loaded = factory.generatePrivate(new PKCS8EncodedKeySpec(ours(oid, "key")));
            Files.write(Path.of("ours-" + oid + ".their-sig"), sign(oid, loaded));
        }
    }

    static byte[] ours(String oid, String suffix) throws Exception {
        return Files.readAllBytes(Path.of("ours-" + oid + "." + suffix));
    }

    static byte[] sign(String oid, PrivateKey key) throws Exception {
        Signature signer = Signature.getInstance(oid, "BC");
        signer.initSign(key);
        signer.update(MESSAGE);
        return signer.sign();
    }
}
