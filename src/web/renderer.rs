//! The renderer's calls, as `www/player/gpu` makes them.

use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

use glam::{Vec3, Vec4};
use wasm_bindgen::prelude::*;

use crate::geometry::{self, solids};
use crate::packet::Packet;
use crate::render::{self, COLOR, DebugView, Observer, Output, Picture};

/// Bits that describe each picture given to [`Renderer::sheet`].
const PREMULTIPLIED: u32 = 1;
const NEAREST: u32 = 2;

thread_local! {
    static INSTANCE: wgpu::Instance = {
        #[cfg(debug_assertions)]
        console_error_panic_hook::set_once();
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        // WebGL keeps what the GPU is still using alive by itself. Waiting on fences as well would
        // hold every freed texture until some later frame, which a paused page never draws.
        descriptor.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
        wgpu::Instance::new(descriptor)
    };
}

#[wasm_bindgen]
pub struct Canvas {
    surface: wgpu::Surface<'static>,
    size: [u32; 2],
}

#[wasm_bindgen]
impl Canvas {
    #[wasm_bindgen(constructor)]
    pub fn new(element: web_sys::HtmlCanvasElement) -> Result<Canvas, JsError> {
        let surface = INSTANCE.with(|instance| instance.create_surface(wgpu::SurfaceTarget::Canvas(element)));
        Ok(Canvas { surface: surface.map_err(|_| JsError::new("a canvas gave no context"))?, size: [0, 0] })
    }
}

impl Canvas {
    fn texture(&self) -> Result<wgpu::SurfaceTexture, JsError> {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        match self.surface.get_current_texture() {
            Success(texture) | Suboptimal(texture) => Ok(texture),
            _ => Err(JsError::new("the canvas cannot be drawn on")),
        }
    }
}

#[wasm_bindgen]
pub struct Sheet(Rc<render::Sheet>);

#[wasm_bindgen]
pub struct Mesh(Rc<render::Mesh>);

#[wasm_bindgen]
#[derive(Default)]
pub struct View {
    view: render::View,
    tables: Vec<u32>,
}

#[wasm_bindgen]
impl View {
    #[wasm_bindgen(constructor)]
    pub fn new() -> View {
        View::default()
    }

    /// Forgets the sheets and meshes, and makes room for this many.
    pub fn reset(&mut self, sheets: usize, meshes: usize) {
        self.view.sheets = vec![None; sheets];
        self.view.meshes = vec![None; meshes];
    }

    #[wasm_bindgen(js_name = setSheet)]
    pub fn set_sheet(&mut self, index: usize, sheet: &Sheet) {
        self.view.sheets[index] = Some(sheet.0.clone());
    }

    #[wasm_bindgen(js_name = setMesh)]
    pub fn set_mesh(&mut self, index: usize, mesh: &Mesh) {
        self.view.meshes[index] = Some(mesh.0.clone());
    }
}

/// A renderer on its way. JavaScript polls it, and so catches whatever is thrown meanwhile: an
/// exported `async fn` would leave its promise pending for ever, with no chance to fall back.
#[wasm_bindgen]
pub struct Opening(Pin<Box<dyn Future<Output = Result<render::Renderer, JsError>>>>);

struct Callback(js_sys::Function);

impl Wake for Callback {
    fn wake(self: Arc<Self>) {
        self.0.call0(&JsValue::UNDEFINED).ok();
    }
}

#[wasm_bindgen]
impl Opening {
    /// On WebGL2, `canvas` is the only one that the renderer can ever draw on.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: &Canvas) -> Opening {
        let compatible_surface = Some(&canvas.surface);
        let options = wgpu::RequestAdapterOptions { compatible_surface, ..Default::default() };
        let adapter = INSTANCE.with(|instance| instance.request_adapter(&options));
        Opening(Box::pin(async move {
            let adapter = adapter.await.map_err(|_| JsError::new("no adapter is available"))?;
            let renderer = render::Renderer::new(&adapter).await;
            renderer.map_err(|_| JsError::new("the adapter gave no device"))
        }))
    }

    /// Gives the renderer, or else calls `wake` when it is worth asking again.
    pub fn poll(&mut self, wake: js_sys::Function) -> Result<Option<Renderer>, JsError> {
        let waker = Waker::from(Arc::new(Callback(wake)));
        Ok(match self.0.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(renderer) => Some(Renderer { renderer: renderer?, record_size: [0, 0] }),
            Poll::Pending => None,
        })
    }
}

#[wasm_bindgen]
pub struct Renderer {
    renderer: render::Renderer,
    record_size: [u32; 2],
}

#[wasm_bindgen]
impl Renderer {
    /// The `GPUDevice`, on WebGPU.
    pub fn handle(&self) -> JsValue {
        #[cfg(feature = "webgpu")]
        if let Some(device) = self.renderer.gpu.device.as_webgpu() {
            return device.into();
        }
        JsValue::UNDEFINED
    }

    #[wasm_bindgen(js_name = maxSide)]
    pub fn max_side(&self) -> u32 {
        self.renderer.gpu.limits.max_texture_dimension_2d
    }

    pub fn resize(&self, canvas: &mut Canvas, width: u32, height: u32) {
        if canvas.size == [width, height] {
            return;
        }
        canvas.size = [width, height];
        // wgpu's WebGL2 canvas lists only `Opaque`, though the page composites it premultiplied.
        let alpha_mode = match cfg!(feature = "webgpu") {
            true => wgpu::CompositeAlphaMode::PreMultiplied,
            false => wgpu::CompositeAlphaMode::Opaque,
        };
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: COLOR,
            color_space: Default::default(),
            width,
            height,
            present_mode: wgpu::PresentMode::Fifo,
            desired_maximum_frame_latency: 2,
            alpha_mode,
            view_formats: Vec::new(),
        };
        canvas.surface.configure(&self.renderer.gpu.device, &configuration);
    }

    /// Each of `sources` is a built-in texture's name or an `ImageBitmap` with straight alpha.
    pub fn sheet(&mut self, sources: &js_sys::Array, flags: &[u32], columns: u32, rows: u32, shares: u32) -> Sheet {
        let render::Renderer { gpu, sheets, .. } = &mut self.renderer;
        let mut pictures = Vec::new();
        for (index, flags) in (0..).zip(flags) {
            let source = sources.get(index);
            pictures.push(match source.as_string() {
                Some(name) => sheets.paint(gpu, &name, [columns, rows]),
                None => import(gpu, source.unchecked_into(), *flags),
            });
        }
        Sheet(Rc::new(sheets.cut(gpu, &pictures, [columns, rows], shares)))
    }

    /// A built-in mesh. The cube stands in for any other name.
    pub fn solid(&self, name: &str) -> Mesh {
        self.upload(&solids::build(name).or_else(|| solids::build("cube")).unwrap_or_default())
    }

    pub fn mesh(&self, positions: &[f32], normals: &[f32], uvs: &[f32], indices: &[u32]) -> Result<Mesh, JsError> {
        let mesh = geometry::Mesh::from_arrays(positions, normals, uvs, indices);
        Ok(self.upload(&mesh.map_err(|message| JsError::new(&message))?))
    }

    /// Takes a frame's tables, and returns the browser's own texture to write its records to.
    pub fn prepare(&mut self, view: &mut View, tables: Vec<u32>, record_words: u32) -> Result<JsValue, JsError> {
        view.tables = tables;
        let texture = self.renderer.prepare(&mut view.view, &read(&view.tables)?, record_words);
        self.record_size = [texture.width(), texture.height()];
        #[cfg(feature = "webgpu")]
        if let Some(handle) = texture.as_webgpu() {
            return Ok(handle.into());
        }
        #[cfg(feature = "webgl2")]
        if let Some(handle) = self.renderer.gpu.device.as_webgl_texture(texture) {
            return Ok(handle.into());
        }
        Err(JsError::new("the records have no texture"))
    }

    /// The width (`axis` 0) or height of the texture that `prepare` last returned.
    #[wasm_bindgen(js_name = recordSize)]
    pub fn record_size(&self, axis: usize) -> u32 {
        self.record_size[axis]
    }

    /// Draws the prepared frame. `debug` counts from 1, in the order of [`DebugView`].
    /// `background` is empty or RGBA; `observer` is empty or a position, a target and a spread.
    #[expect(clippy::too_many_arguments, reason = "an options object would be read field by field each frame")]
    pub fn draw(
        &mut self,
        view: &mut View,
        canvas: &Canvas,
        width: u32,
        height: u32,
        debug: usize,
        background: &[f32],
        observer: &[f32],
    ) -> Result<u32, JsError> {
        const VIEWS: [DebugView; 3] = [DebugView::Wireframe, DebugView::Order, DebugView::Overdraw];
        let texture = canvas.texture()?;
        let output = Output {
            canvas: &texture.texture,
            size: [width, height],
            background: background.first_chunk().copied().map(Vec4::from_array),
            debug: VIEWS.get(debug.wrapping_sub(1)).copied(),
            observer: observer.first_chunk().map(|&[x, y, z, target_x, target_y, target_z, spread]| {
                let target = Vec3::new(target_x, target_y, target_z);
                Observer { position: Vec3::new(x, y, z), target, spread }
            }),
        };
        let draw_calls = self.renderer.draw(&mut view.view, &read(&view.tables)?, &output);
        self.renderer.gpu.queue.present(texture);
        // On WebGL2, wgpu lets go of what a destroyed texture leaves behind only when polled.
        #[cfg(feature = "webgl2")]
        self.renderer.gpu.device.poll(wgpu::PollType::Poll).ok();
        Ok(draw_calls)
    }
}

impl Renderer {
    fn upload(&self, mesh: &geometry::Mesh) -> Mesh {
        Mesh(Rc::new(render::Mesh::new(&self.renderer.gpu, mesh)))
    }
}

fn read(tables: &[u32]) -> Result<Packet<'_>, JsError> {
    Packet::read(tables).ok_or_else(|| JsError::new("the frame is from another release than the renderer"))
}

fn import(gpu: &render::Gpu, bitmap: web_sys::ImageBitmap, flags: u32) -> Picture {
    let image = gpu.image([bitmap.width(), bitmap.height()], COLOR);
    let source = wgpu::CopyExternalImageSourceInfo {
        source: wgpu::ExternalImageSource::ImageBitmap(bitmap),
        origin: wgpu::Origin2d::ZERO,
        flip_y: false,
    };
    let destination = image.texture.raw.as_image_copy().to_tagged(wgpu::PredefinedColorSpace::Srgb, false);
    gpu.queue.copy_external_image_to_texture(&source, destination, image.texture.raw.size());
    Picture { image, premultiplied: flags & PREMULTIPLIED != 0, nearest: flags & NEAREST != 0 }
}
