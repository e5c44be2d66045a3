//! The library's errors as exceptions.

use caravan::ErrorKind;
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, create_exception};

create_exception!(caravan, Error, PyValueError);
create_exception!(caravan, VariantError, Error);
create_exception!(caravan, FenError, Error);
create_exception!(caravan, PgnError, Error);
create_exception!(caravan, MoveError, Error);
create_exception!(caravan, NetworkError, Error);
create_exception!(caravan, EndingError, Error);

pub fn raise(error: caravan::Error) -> PyErr {
    let exception = match error.kind() {
        ErrorKind::Variant => VariantError::new_err,
        ErrorKind::Fen => FenError::new_err,
        ErrorKind::Pgn => PgnError::new_err,
        ErrorKind::Move => MoveError::new_err,
        ErrorKind::Network => NetworkError::new_err,
        ErrorKind::Ending => EndingError::new_err,
        _ => Error::new_err,
    };
    exception(error.to_string())
}
