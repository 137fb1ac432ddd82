//! A small HTTP server, and the file that it serves.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

pub const SIZE: usize = 100_000;
pub const SHA256: &str = "cd2df694e424bc7968cc37f47751019e5ca0cd1bdf2e479ea537c3a1c32ee1aa";

pub fn contents() -> Vec<u8> {
    (0..SIZE).map(|index| (index % 251) as u8).collect()
}

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    headers: Vec<String>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut pairs = self.headers.iter().filter_map(|line| line.split_once(": "));
        pairs.find_map(|(key, value)| key.eq_ignore_ascii_case(name).then_some(value))
    }

    pub fn start(&self) -> usize {
        let start = |range: &str| range["bytes=".len()..range.len() - 1].parse().unwrap();
        self.header("range").map_or(0, start)
    }
}

#[derive(Default)]
pub struct Reply {
    status: u16,
    headers: String,
    body: Vec<u8>,
    sent: Option<usize>,
    stalls: bool,
}

impl Reply {
    pub fn status(status: u16) -> Self {
        Self {
            status,
            ..Self::default()
        }
    }

    pub fn whole(body: Vec<u8>) -> Self {
        Self {
            body,
            ..Self::status(200)
        }
    }

    /// The part of the file that was asked for.
    pub fn file(request: &Request) -> Self {
        match request.start() {
            0 => Self::whole(contents()),
            SIZE.. => Self::status(416),
            start => Self {
                body: contents().split_off(start),
                ..Self::status(206)
            }
            .with(
                "content-range",
                &format!("bytes {start}-{}/{SIZE}", SIZE - 1),
            ),
        }
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    pub fn cut_after(self, bytes: usize) -> Self {
        Self {
            sent: Some(bytes),
            ..self
        }
    }

    pub fn stalled_after(self, bytes: usize) -> Self {
        Self {
            stalls: true,
            ..self.cut_after(bytes)
        }
    }

    fn send(&self, request: &Request, mut stream: &TcpStream) -> std::io::Result<()> {
        let (status, headers, length) = (self.status, &self.headers, self.body.len());
        let head = format!("HTTP/1.1 {status} X\r\n{headers}content-length: {length}\r\n\r\n");
        stream.write_all(head.as_bytes())?;
        if request.method == "GET" {
            stream.write_all(&self.body[..self.sent.unwrap_or(length).min(length)])?;
            if self.stalls {
                stream.read_to_end(&mut Vec::new())?;
            }
        }
        Ok(())
    }
}

pub struct Server {
    pub url: String,
    log: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    pub fn new(answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            log: Arc::default(),
        };
        let log = server.log.clone();
        let serve = move |stream: TcpStream| {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let headers: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let [method, path] = [0, 1].map(|word| headers[0].split(' ').nth(word).unwrap().into());
            let request = Request {
                method,
                path,
                headers,
            };
            log.lock().unwrap().push(request.clone());
            answer(&request).send(&request, &stream).ok();
        };
        thread::spawn(move || {
            thread::scope(|scope| {
                for stream in listener.incoming() {
                    scope.spawn(|| serve(stream.unwrap()));
                }
            })
        });
        server
    }

    pub fn requests(&self) -> Vec<Request> {
        self.log.lock().unwrap().clone()
    }

    /// The byte at which each download began.
    pub fn starts(&self) -> Vec<usize> {
        let downloads = self
            .requests()
            .into_iter()
            .filter(|request| request.method == "GET");
        downloads.map(|request| request.start()).collect()
    }
}
