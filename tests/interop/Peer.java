import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;

/** Bouncy Castle's side of test_bouncy_castle.py. Classes go by name, since releases differ. */
public class Peer {
    public static void main(String[] arguments) throws Exception {
        for (String name : arguments) {
            boolean standard = name.startsWith("ml_dsa");
            String algorithm = standard ? "ML-DSA" : "Dilithium";
            Provider provider = (Provider) Class.forName(standard
                    ? "org.bouncycastle.jce.provider.BouncyCastleProvider"
                    : "org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider")
                .getConstructor().newInstance();
            Class<?> specs = Class.forName(standard
                ? "org.bouncycastle.jcajce.spec.MLDSAParameterSpec"
                : "org.bouncycastle.pqc.jcajce.spec.DilithiumParameterSpec");
            Signature signer = Signature.getInstance(algorithm, provider);
            byte[] message = read("message");

            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm, provider);
            generator.initialize(
                (AlgorithmParameterSpec) specs.getField(name).get(null), new SecureRandom());
            KeyPair pair = generator.generateKeyPair();
            Files.write(Path.of(name + ".key"), pair.getPrivate().getEncoded());
            Files.write(Path.of(name + ".pub"), pair.getPublic().getEncoded());
            sign(signer, pair.getPrivate(), message, name + ".sig");

            KeyFactory factory = KeyFactory.getInstance(algorithm, provider);
            String ours = "ours-" + name;
            if (Files.exists(Path.of(ours + ".pub"))) {
                X509EncodedKeySpec encoded = new X509EncodedKeySpec(read(ours + ".pub"));
                signer.initVerify(factory.generatePublic(encoded));
                signer.update(message);
                if (!signer.verify(read(ours + ".sig"))) {
                    throw new AssertionError(ours + ".sig does not verify");
                }
            }
            if (Files.exists(Path.of(ours + ".key"))) {
                PKCS8EncodedKeySpec encoded = new PKCS8EncodedKeySpec(read(ours + ".key"));
                sign(signer, factory.generatePrivate(encoded), message, ours + ".their-sig");
            }
        }
    }

    static byte[] read(String name) throws Exception {
        return Files.readAllBytes(Path.of(name));
    }

    static void sign(Signature signer, PrivateKey key, byte[] message, String name)
            throws Exception {
        signer.initSign(key);
        signer.update(message);
        Files.write(Path.of(name), signer.sign());
    }
}
