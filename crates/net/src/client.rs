//! A guest's end of the connection.

use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::{Duration, Instant};
use std::{io, thread};

use skyholm_core::Text;
use skyholm_seats::Request;

use super::frame::{self, DeadlineReader, FROM_HOST};
use super::message::{Hello, ToHost, Version};
use super::{Address, JoinCode, NetError, Replica, ToGuest, Waker};

/// How long a host has to answer, until it has said what its timeout is.
const FIRST_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_TIMEOUT: Duration = Duration::from_secs(3600);
const MESSAGES_QUEUED: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    #[error("no host can be reached there: {0}")]
    Unreachable(#[from] io::Error),
    #[error("the host refuses: {0}")]
    Refused(Text),
    #[error("what answers there is no working Skyholm host: {0}")]
    Broken(#[from] NetError),
}

/// Dropping it hangs up.
pub struct Client {
    pub waker: Waker,
    stream: Arc<TcpStream>,
    outbox: Sender<ToHost>,
    inbox: Receiver<Result<ToGuest, NetError>>,
}

impl Client {
    /// Waits until the host has given it a seat and a first scene.
    pub fn join(
        address: &Address,
        code: JoinCode,
        seat: Option<usize>,
    ) -> Result<(Self, Replica), JoinError> {
        let stream = Arc::new(connect(address)?);
        stream.set_nodelay(true)?;
        frame::send(&stream, &Hello { version: Version::ours(), code: code.to_string(), seat })?;
        let ((outbox, queue), (sender, inbox)) =
            (mpsc::channel(), mpsc::sync_channel(MESSAGES_QUEUED));
        let (writing, reading, waker) = (stream.clone(), stream.clone(), Waker::default());
        let client = Self { waker: waker.clone(), stream, outbox: outbox.clone(), inbox };
        thread::spawn(move || queue.iter().try_for_each(|message| frame::send(&writing, &message)));
        thread::spawn(move || listen(&reading, &sender, &outbox, &waker));
        match client.inbox.recv().unwrap_or(Err(NetError::Closed))? {
            ToGuest::Update(first) => Ok((client, Replica::new(*first)?)),
            ToGuest::Refused(why) | ToGuest::Farewell(why) => Err(JoinError::Refused(why)),
            _ => Err(NetError::malformed("it is no scene").into()),
        }
    }

    /// If it cannot be sent, [`Self::messages`] will say why.
    pub fn send(&self, request: Request) {
        self.outbox.send(ToHost::Request(request)).ok();
    }

    /// What has come since the last time. Nothing follows an error or a last word.
    pub fn messages(&self) -> Vec<Result<ToGuest, NetError>> {
        self.inbox.try_iter().take(MESSAGES_QUEUED).collect()
    }

    pub fn close(&self) {
        self.stream.shutdown(Shutdown::Both).ok();
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.close();
    }
}

fn connect(address: &Address) -> io::Result<TcpStream> {
    let unknown = Err(io::Error::other("the name has no address"));
    let attempt = |so_far: io::Result<_>, place| {
        so_far.or_else(|_| TcpStream::connect_timeout(&place, FIRST_TIMEOUT))
    };
    address.resolve()?.into_iter().fold(unknown, attempt)
}

fn listen(
    stream: &TcpStream,
    inbox: &SyncSender<Result<ToGuest, NetError>>,
    outbox: &Sender<ToHost>,
    waker: &Waker,
) {
    let mut timeout = FIRST_TIMEOUT;
    loop {
        let text = frame::read(&mut DeadlineReader(stream, Instant::now() + timeout), FROM_HOST);
        match text.and_then(|text| frame::decode(&text)) {
            Ok(ToGuest::Welcome { timeout: theirs }) => timeout = theirs.min(MAX_TIMEOUT),
            Ok(ToGuest::Ping) => drop(outbox.send(ToHost::Pong)),
            message => {
                let goes_on = matches!(message, Ok(ToGuest::Update(_) | ToGuest::Declined(_)));
                let is_heard = inbox.send(message).is_ok();
                waker.wake();
                if !goes_on || !is_heard {
                    return;
                }
            }
        }
    }
}
