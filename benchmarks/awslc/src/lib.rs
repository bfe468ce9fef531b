//! AWS-LC's ML-DSA in native loops. `benchmarks/peers.py` loads this with ctypes, and times them.

use aws_lc_rs::signature::{self as lc, KeyPair, ParsedPublicKey, PqdsaKeyPair, UnparsedPublicKey};
use std::{ffi::c_char, ffi::CStr, hint::black_box};

/// Does its operations, and returns how many succeeded.
pub type Job = Box<dyn FnMut() -> usize>;

fn repeated(count: usize, mut succeeds: impl FnMut(usize) -> bool + 'static) -> Job {
    Box::new(move || (0..count).filter(|&i| succeeds(i)).count())
}

/// Prepares `count` operations at level 44, 65 or 87, each on its own 32-byte message.
///
/// # Safety
/// `operation` is a C string.
#[no_mangle]
pub unsafe extern "C" fn new_job(level: u32, operation: *const c_char, count: usize) -> *mut Job {
    let (signing, verifying) = match level {
        44 => (&lc::ML_DSA_44_SIGNING, &lc::ML_DSA_44),
        65 => (&lc::ML_DSA_65_SIGNING, &lc::ML_DSA_65),
        87 => (&lc::ML_DSA_87_SIGNING, &lc::ML_DSA_87),
        _ => panic!("no such level: {level}"),
    };
    let key = PqdsaKeyPair::generate(signing).unwrap();
    let public_bytes = key.public_key().as_ref().to_vec();
    let mut messages = vec![[0u8; 32]; count];
    aws_lc_rs::rand::fill(messages.as_flattened_mut()).unwrap();
    let mut signatures = vec![vec![1u8; signing.signature_len()]; count];

    let operation = CStr::from_ptr(operation).to_str().unwrap();
    if operation.starts_with("verify") {
        for (message, signature) in messages.iter().zip(&mut signatures) {
            key.sign(message, signature).unwrap();
        }
    }
    let job = match operation {
        "keygen" => repeated(count, move |_| {
            PqdsaKeyPair::generate(signing)
                .is_ok_and(|key| !black_box(key.public_key().as_ref()).is_empty())
        }),
        "sign" => repeated(count, move |i| key.sign(&messages[i], &mut signatures[i]).is_ok()),
        "verify" => {
            let public = ParsedPublicKey::new(verifying, &public_bytes).unwrap();
            repeated(count, move |i| public.verify_sig(&messages[i], &signatures[i]).is_ok())
        }
        "verify_from_bytes" => repeated(count, move |i| {
            let public = UnparsedPublicKey::new(verifying, &public_bytes);
            public.verify(&messages[i], &signatures[i]).is_ok()
        }),
        other => panic!("no such operation: {other}"),
    };
    Box::into_raw(Box::new(job))
}

/// # Safety
/// `job` came from `new_job`, and has not been freed.
#[no_mangle]
pub unsafe extern "C" fn run_job(job: *mut Job) -> usize {
    (*job)()
}

/// # Safety
/// As for `run_job`.
#[no_mangle]
pub unsafe extern "C" fn free_job(job: *mut Job) {
    drop(Box::from_raw(job));
}
