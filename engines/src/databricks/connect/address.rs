//! Connection strings: `sc://host:port/;token=..;use_ssl=true;x-databricks-cluster-id=..`.

use std::fmt;
use std::str::FromStr;

use tonic::metadata::{AsciiMetadataKey, AsciiMetadataValue, MetadataMap};
use url::{Host, Url};

const DEFAULT_PORT: u16 = 15002;

/// Where a server is, and how to be let in. It prints as its host and port alone, so that no token reaches any output.
#[derive(Clone)]
pub struct Address {
    host: Host,
    port: u16,
    use_ssl: bool,
    token: Option<String>,
    pub(super) user: Option<String>,
    headers: MetadataMap,
}

impl Address {
    pub fn loopback(port: u16) -> Self {
        let host = Host::Ipv4(std::net::Ipv4Addr::LOCALHOST);
        Self { host, port, use_ssl: false, token: None, user: None, headers: MetadataMap::new() }
    }

    /// With this token, unless it has one.
    pub fn or_token(self, token: Option<String>) -> Self {
        Self { token: self.token.or(token), ..self }
    }

    /// The port, if the server is on this machine.
    pub fn local_port(&self) -> Option<u16> {
        let is_local = match &self.host {
            Host::Domain(name) => name == "localhost",
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
        };
        is_local.then_some(self.port)
    }

    pub fn is_databricks(&self) -> bool {
        self.headers
            .keys()
            .any(|key| matches!(key, tonic::metadata::KeyRef::Ascii(key) if key.as_str().starts_with("x-databricks-")))
    }

    /// A token never leaves the machine in the clear.
    pub(super) fn uses_tls(&self) -> bool {
        self.use_ssl || (self.token.is_some() && self.local_port().is_none())
    }

    pub(super) fn uri(&self) -> String {
        format!("{}://{}:{}", if self.uses_tls() { "https" } else { "http" }, self.host, self.port)
    }

    pub(super) fn headers(&self) -> Result<MetadataMap, String> {
        let mut headers = self.headers.clone();
        if let Some(token) = &self.token {
            headers.insert("authorization", header_value(&format!("Bearer {token}"))?);
        }
        Ok(headers)
    }

    /// A server or a proxy may quote the request in its answer.
    pub(super) fn redact(&self, text: &str) -> String {
        self.token.as_ref().map_or_else(|| text.to_owned(), |token| text.replace(token, "***"))
    }
}

/// No error quotes the text, which may hold a token in any place.
impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let malformed = || "a Spark Connect address has the form sc://HOST:PORT/;NAME=VALUE;NAME=VALUE".to_owned();
        let mut parts = text.trim().split(';');
        let url = parts.next().and_then(|server| Url::parse(server).ok()).ok_or_else(malformed)?;
        if url.scheme() != "sc"
            || !matches!(url.path(), "" | "/")
            || url.query().is_some()
            || url.authority().contains('@')
        {
            return Err(malformed());
        }
        let host = url.host_str().and_then(|host| Host::parse(host).ok()).ok_or_else(malformed)?;
        let mut address = Self { host, ..Self::loopback(url.port().unwrap_or(DEFAULT_PORT)) };
        for parameter in parts.filter(|part| !part.is_empty()) {
            let (name, value) =
                parameter.split_once('=').filter(|(_, value)| !value.is_empty()).ok_or_else(malformed)?;
            let value = percent_decoded(value);
            match name {
                "token" => address.token = Some(value),
                "user_id" => address.user = Some(value),
                "use_ssl" => address.use_ssl = value.to_lowercase().parse().map_err(|_| "use_ssl is true or false")?,
                // Sessions are ours to name, and the rest tune other clients.
                "session_id" | "user_agent" => {}
                _ if name.starts_with("grpc_") => {}
                _ => {
                    let name = AsciiMetadataKey::from_str(name).map_err(|_| malformed())?;
                    address.headers.insert(name, header_value(&value)?);
                }
            }
        }
        Ok(address)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "sc://{}:{}", self.host, self.port)
    }
}

fn header_value(text: &str) -> Result<AsciiMetadataValue, String> {
    let mut value = AsciiMetadataValue::from_str(text).map_err(|_| "a value in the address has a control character")?;
    value.set_sensitive(true);
    Ok(value)
}

fn percent_decoded(text: &str) -> String {
    let field = format!("={}", text.replace('+', "%2B").replace('&', "%26"));
    url::form_urlencoded::parse(field.as_bytes()).map(|(_, value)| value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_goes_over_tls_and_is_never_shown() {
        let address: Address = "sc://spark.example:443/;token=a+b%2Fc==;x-databricks-cluster-id=01".parse().unwrap();
        assert_eq!(
            (address.uri(), address.to_string()),
            ("https://spark.example:443".into(), "sc://spark.example:443".into())
        );
        assert_eq!(address.headers().unwrap().get("authorization").unwrap(), "Bearer a+b/c==");
        assert_eq!(address.redact("bad a+b/c=="), "bad ***");
        assert!(address.is_databricks());
        assert_eq!("sc://localhost/;token=t".parse::<Address>().unwrap().uri(), "http://localhost:15002");
    }

    #[test]
    fn a_parameter_for_the_client_is_no_header() {
        let address: Address = "sc://h/;grpc_keepalive_time_ms=30000;user_agent=a;user_id=b;own=c".parse().unwrap();
        assert_eq!(address.headers().unwrap().len(), 1);
    }

    #[test]
    fn a_malformed_address_is_not_quoted() {
        for text in [
            "secret",
            "http://h/;token=secret",
            "sc://h/secret",
            "sc://h/;secret",
            "sc://u:secret@h",
            "sc://h/;use_ssl=secret",
        ] {
            assert!(!text.parse::<Address>().err().unwrap().contains("secret"), "{text}");
        }
    }
}
