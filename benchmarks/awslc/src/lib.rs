//! Times AWS-LC's ML-DSA in a native loop. `benchmarks/peers.py` loads this with ctypes.

use aws_lc_rs::signature::{self as lc, KeyPair, ParsedPublicKey, PqdsaKeyPair, UnparsedPublicKey};
use std::{ffi::c_char, ffi::CStr, hint::black_box, time::Instant};

fn mean_seconds(count: usize, mut body: impl FnMut(usize)) -> f64 {
    let start = Instant::now();
    (0..count).for_each(&mut body);
    start.elapsed().as_secs_f64() / count as f64
}

/// Mean seconds of `count` operations at level 44, 65 or 87, each on its own 32-byte message.
///
/// # Safety
/// `operation` is a C string.
#[no_mangle]
pub unsafe extern "C" fn time_operation(level: u32, operation: *const c_char, count: usize) -> f64 {
    let (signing, verifying) = match level {
        44 => (&lc::ML_DSA_44_SIGNING, &lc::ML_DSA_44),
        65 => (&lc::ML_DSA_65_SIGNING, &lc::ML_DSA_65),
        87 => (&lc::ML_DSA_87_SIGNING, &lc::ML_DSA_87),
        _ => panic!("no such level: {level}"),
    };
    let key = PqdsaKeyPair::generate(signing).unwrap();
    let public_bytes = key.public_key().as_ref();
    let mut messages = vec![[0u8; 32]; count];
    aws_lc_rs::rand::fill(messages.as_flattened_mut()).unwrap();
    let mut signatures = vec![vec![1u8; signing.signature_len()]; count];
    let mut sign_all = || {
        mean_seconds(count, |i| {
            key.sign(&messages[i], &mut signatures[i]).unwrap();
        })
    };

    match CStr::from_ptr(operation).to_str().unwrap() {
        "keygen" => mean_seconds(count, |_| {
            black_box(PqdsaKeyPair::generate(signing).unwrap().public_key().as_ref());
        }),
        "sign" => sign_all(),
        "verify" => {
            sign_all();
            let public = ParsedPublicKey::new(verifying, public_bytes).unwrap();
            mean_seconds(count, |i| public.verify_sig(&messages[i], &signatures[i]).unwrap())
        }
        "verify_from_bytes" => {
            sign_all();
            mean_seconds(count, |i| {
                let public = UnparsedPublicKey::new(verifying, public_bytes);
                public.verify(&messages[i], &signatures[i]).unwrap()
            })
        }
        other => panic!("no such operation: {other}"),
    }
}
